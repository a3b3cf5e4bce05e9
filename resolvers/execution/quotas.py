"""What each token may ask of one server process."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from domain.common.errors import LimitExceeded
from domain.common.limits import Limits
from domain.workspaces.users import Actor


class TooManyRequests(LimitExceeded):
    pass


class Quotas:
    def __init__(self) -> None:
        self._since = 0.0
        self._requests: Counter[str | None] = Counter()
        self._subscriptions: Counter[str | None] = Counter()

    def count_request(self, actor: Actor, limits: Limits) -> None:
        if (now := time.monotonic()) >= self._since + 1:
            self._since = now
            self._requests.clear()
        self._requests[actor.quota_id] += 1
        if self._requests[actor.quota_id] > limits.requests_per_second:
            raise TooManyRequests(
                f"This token is over the limit of {limits.requests_per_second:,} requests a second."
            )

    @contextmanager
    def subscription(self, actor: Actor, limits: Limits) -> Iterator[None]:
        if self._subscriptions[actor.quota_id] >= limits.subscriptions:
            raise LimitExceeded(f"This token is at the limit of {limits.subscriptions:,} subscriptions.")
        self._subscriptions[actor.quota_id] += 1
        try:
            yield
        finally:
            self._subscriptions[actor.quota_id] -= 1
            if not self._subscriptions[actor.quota_id]:
                del self._subscriptions[actor.quota_id]
