"""Erasing a person, and clearing a deal of an event that was taken off it."""
