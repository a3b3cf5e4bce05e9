"""Users, tokens, settings and spending."""
