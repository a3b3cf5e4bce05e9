"""Events, meetings and the inbox."""
