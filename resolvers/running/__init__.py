"""Runs and backtests."""
