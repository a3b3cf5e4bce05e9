"""Tables, stores, read queries and migrations: the only place with SQL or a dialect."""
