"""Errors, limits and text: what every rule uses."""
