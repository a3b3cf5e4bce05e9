"""Webhooks, and where they may go."""
