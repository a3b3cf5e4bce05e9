"""Labelled deals, and scoring against them."""
