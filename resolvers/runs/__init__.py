"""Runs, and watching them live."""
