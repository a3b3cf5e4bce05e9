"""Users, tokens, settings, spending and webhooks."""
