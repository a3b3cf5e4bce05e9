"""A file's bytes in, domain values out."""

from app.formats.readers import read_events

__all__ = ["read_events"]
