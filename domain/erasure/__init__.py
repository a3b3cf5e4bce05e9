"""Taking a person, or the words of an event, out of all that was stored."""
