"""Users, tokens, settings and the daily budget."""
