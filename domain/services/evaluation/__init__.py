"""Turning people's corrections into labelled deals."""
