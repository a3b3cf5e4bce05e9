"""What one response may still hold. Lists can be longer than their estimate, so this counts as it goes."""

from typing import Any

import msgspec

from domain.common.errors import LimitExceeded
from domain.common.limits import Limits

_FIELDS_AN_OBJECT = 20


def weight(fields: int) -> int:
    """A wide object counts as several, so that aliases gain nothing."""
    return 1 + max(fields - 1, 0) // _FIELDS_AN_OBJECT


def size_of(leaf: Any) -> int:
    return len(leaf) if isinstance(leaf, str) else len(msgspec.json.encode(leaf))


def too_large(limits: Limits) -> LimitExceeded:
    return LimitExceeded(f"The response is over the limit of {limits.response_bytes:,} bytes. Ask for less.")


class ResponseBudget:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.objects = self.size = 0
        self.refusal: LimitExceeded | None = None  # once set, it is the whole response

    def spend(self, objects: int = 0, size: int = 0) -> None:
        self.objects += objects
        self.size += size
        self.expect(0)

    def expect(self, objects: int) -> None:
        """Refuses now what would not fit later."""
        limits = self.limits
        if self.objects + objects > limits.query_objects:
            self.refusal = LimitExceeded(
                f"The response is over the limit of {limits.query_objects:,} objects. Ask for less."
            )
        elif self.size > limits.response_bytes:
            self.refusal = too_large(limits)
        if self.refusal:
            raise self.refusal.with_traceback(None)
