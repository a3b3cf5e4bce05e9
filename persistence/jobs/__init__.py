"""All that touches DBOS, the durable job queue. Only `internals.py` goes beyond its public API."""
