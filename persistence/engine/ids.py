"""Ids that name their type and sort by age."""

import secrets
import time

_last = 0


def new_id(prefix: str) -> str:
    """Returns a new id. Within a process, each id sorts after the one before."""
    global _last
    _last = max(_last + 1, time.time_ns() // 1_000)
    return f"{prefix}_{_last:014x}{secrets.token_hex(5)}"
