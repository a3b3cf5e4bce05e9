"""A workspace: its people, their access and its budget."""
