"""Users, tokens, settings and webhooks."""
