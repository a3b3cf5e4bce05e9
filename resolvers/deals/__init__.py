"""Deals, their values and tasks."""
