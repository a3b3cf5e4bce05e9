"""Working on a deal."""
