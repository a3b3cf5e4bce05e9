"""What an agent's tools look up on a timeline, each worked out once."""

from dataclasses import replace

from domain.timeline.events import Event
from domain.timeline.quotes import QuoteFinder
from domain.timeline.search import PassageHit, search


class TimelineLookups:
    """Remembers its answers, so that slow ones can be worked out before a transaction needs them."""

    def __init__(self, timeline: tuple[Event, ...]) -> None:
        self.timeline = timeline
        self.quotes = QuoteFinder(timeline)
        self._hits: dict[str, list[PassageHit]] = {}
        self._quotes_in: dict[str, QuoteFinder] = {}  # by the event's id

    def quotes_in(self, event: Event) -> QuoteFinder:
        if event.id not in self._quotes_in:
            self._quotes_in[event.id] = QuoteFinder([event])
        return self._quotes_in[event.id]

    def with_authors_of(self, event: Event) -> "TimelineLookups":
        """Returns the lookups of this timeline once an event's authors have changed, with the work done so far."""
        lookups = TimelineLookups(tuple(event if old.id == event.id else old for old in self.timeline))
        lookups.quotes = self.quotes.with_authors_of(event)
        lookups._quotes_in = {id: finder.with_authors_of(event) for id, finder in self._quotes_in.items()}
        lookups._hits = {
            query: [replace(hit, event=event) if hit.event.id == event.id else hit for hit in hits]
            for query, hits in self._hits.items()
        }
        return lookups

    def search(self, query: str) -> list[PassageHit]:
        if query not in self._hits:
            self._hits[query] = search(self.timeline, query)
        return self._hits[query]
