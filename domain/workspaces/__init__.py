"""A workspace: its users, their access, its settings and its budget."""
