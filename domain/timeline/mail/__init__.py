"""Works out who wrote which words of a mail body."""
