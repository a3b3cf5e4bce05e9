"""Events, and how they find their deal."""
