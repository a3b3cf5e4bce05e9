"""Taking a person, or the words of an event, out of all that was stored.

`identity.py` and `wording.py` find stretches of a text, and `redaction.py` cuts them out. A scrubber does that to
every attribute of a record that `rules.py` names. What an agent only retold cannot be found so, and `leftovers.py`
tells it by where it came from.
"""
