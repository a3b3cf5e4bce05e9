"""Models, prices and the prompt cache. The prices are stated here so that they can check the product's."""

import time
from dataclasses import dataclass

from domain.runs.runs import Usage

# US dollars per million tokens: input, output, cache read.
PRICES = {
    "claude-haiku-5-5": (0.10, 0.50, 0.01),
    "claude-sonnet-5-6": (2, 10, 0.10),
    "claude-opus-5-6": (4, 20, 0.20),
    "claude-opus-5-5": (4, 20, 0.20),
}
CONTEXT_TOKENS = 1_000_000
OUTPUT_TOKENS = 128_000
LOOKBACK_BLOCKS = 20
SMALLEST_CACHED_TOKENS = 512
TTL_SECONDS = {"5m": 300, "1h": 3600}
_WRITE_PREMIUM = {"5m": 1.25, "1h": 2}


def breakpoints_of(body, positions):
    """The TTL at each marked position. A top-level `cache_control` marks the last block."""
    markers = {index: position.marker for index, position in enumerate(positions) if position.marker}
    if body.get("cache_control"):
        markers.setdefault(len(positions) - 1, body["cache_control"])
    return {index: marker.get("ttl", "5m") for index, marker in markers.items()}


@dataclass(frozen=True)
class Bill:
    model: str
    uncached: int
    read: int
    written: dict  # tokens by TTL
    entries: dict  # the seconds to live of each cache entry that the request writes or refreshes

    def usage(self, output_tokens=0):
        written = sum(self.written.values())
        rate_in, rate_out, rate_read = PRICES.get(self.model, (0, 0, 0))
        at_input_rate = self.uncached + sum(n * _WRITE_PREMIUM[ttl] for ttl, n in self.written.items())
        cost = (at_input_rate * rate_in + self.read * rate_read + output_tokens * rate_out) / 1e6
        if "haiku" in self.model and self.uncached + self.read + written > 100_000:
            cost *= 5
        known = self.model in PRICES
        return Usage(self.uncached, written, self.read, output_tokens, 1, cost if known else None)


class Cache:
    def __init__(self):
        self.skipped_seconds = 0
        self._entries = {}  # (model, digest) -> (expiry, seconds to live)

    def _now(self):
        return time.monotonic() + self.skipped_seconds

    def clear(self):
        self._entries = {}

    def bill(self, body, positions):
        """Entries exist only where an earlier request had a breakpoint. The longest in reach is read."""
        model, now, stored = body["model"], self._now(), self._entries
        marks = breakpoints_of(body, positions)
        marks = {i: ttl for i, ttl in marks.items() if positions[i].tokens >= SMALLEST_CACHED_TOKENS}
        in_reach = {i for mark in marks for i in range(max(0, mark - LOOKBACK_BLOCKS), mark + 1)}
        hits = [i for i in in_reach if stored.get((model, positions[i].digest), (0,))[0] > now]
        entries = {(model, positions[i].digest): TTL_SECONDS[ttl] for i, ttl in marks.items()}
        read = 0
        if hits:
            hit = positions[max(hits)]
            read, entries[model, hit.digest] = hit.tokens, stored[model, hit.digest][1]
        written, cached = dict.fromkeys(TTL_SECONDS, 0), read
        for index, ttl in marks.items():
            written[ttl] += max(0, positions[index].tokens - cached)
            cached = max(cached, positions[index].tokens)
        return Bill(model, positions[-1].tokens - cached, read, written, entries)

    def store(self, bill):
        """Called as the response begins: until then no other request can read what this one writes."""
        self._entries.update({key: (self._now() + ttl, ttl) for key, ttl in bill.entries.items()})
