"""A file's bytes in, domain values out."""

from app.importers.formats import read_events

__all__ = ["read_events"]
