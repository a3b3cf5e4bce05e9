"""Backtests and their results."""
