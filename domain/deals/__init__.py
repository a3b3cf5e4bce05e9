"""A deal: its values, tasks and change log, and the rule for every write."""
