"""What an agent's tools look up on a timeline, each worked out once."""

from domain.timeline.events import Event
from domain.timeline.quotes import QuoteFinder
from domain.timeline.search import PassageHit, search


class TimelineLookups:
    """Remembers its answers, so that slow ones can be worked out before a transaction needs them."""

    def __init__(self, timeline: tuple[Event, ...]) -> None:
        self.timeline = timeline
        self.quotes = QuoteFinder(timeline)
        self._hits: dict[str, list[PassageHit]] = {}

    def search(self, query: str) -> list[PassageHit]:
        if query not in self._hits:
            self._hits[query] = search(self.timeline, query)
        return self._hits[query]
