"""Runs: who runs, in what order, and on which events."""
