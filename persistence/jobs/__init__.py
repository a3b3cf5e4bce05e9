"""All that touches DBOS, the durable job queue."""
