"""Connections, locks, transactions, the mapping of records to rows, and commit notifications."""
