"""Replaying a draft of an agent's document on past runs, and comparing it with what was recorded."""
