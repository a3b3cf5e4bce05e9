"""Read queries, by topic."""
