"""Queueing, driving and controlling runs, and the timers that start them."""
