"""Queueing, driving and controlling runs."""
