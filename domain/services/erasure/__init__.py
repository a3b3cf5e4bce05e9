"""Erasing a person, and clearing a deal of an event that was taken off it.

Start at `erasing.py`. It asks `finding.py` whom the request means, blocks them, searches all text, and hands each
hit to `deals.py`, `waiting_events.py` or `elsewhere.py`. `removed_events.py` clears a deal of one event's words, and
shares `deal_records.py` with them.
"""
