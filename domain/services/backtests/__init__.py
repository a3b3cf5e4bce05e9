"""Replaying a draft over past runs."""
