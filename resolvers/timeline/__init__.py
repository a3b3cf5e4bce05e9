"""Events, the inbox and imports."""
