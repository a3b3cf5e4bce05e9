"""A file's bytes in, domain values out."""
