"""Evidence: a quote, with where and when it was said."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from domain.people.people import Person, Side
from domain.timeline.events import Event
from domain.timeline.sentences import TextRange, sentence_around, words_at


@dataclass(frozen=True, slots=True)
class Evidence:
    """A quote in the source's own wording, at `start:end` of passage number `passage`."""

    quote: str
    event_id: str
    event_number: int
    passage: int
    start: int
    end: int
    author: Person
    occurred_at: datetime
    undated: bool = False
    sentence: str | None = None  # None for a quote stored by format 0001
    continues_at: tuple[TextRange, ...] = ()  # where the speaker goes on, after being interrupted

    @property
    def ranges(self) -> list[TextRange]:
        return [TextRange(self.passage, self.start, self.end), *self.continues_at]

    @property
    def identity(self) -> tuple[str, str]:
        """What makes two quotes the same one, whether or not both have their sentence stored."""
        return self.event_id, self.quote

    @property
    def in_context(self) -> str:
        """The words to show: the whole sentence, where that is stored."""
        return self.sentence or self.quote


def evidence_at(event: Event, index: int, start: int, end: int) -> Evidence:
    return evidence_in(event, [TextRange(index, start, end)])


def evidence_in(event: Event, ranges: Sequence[TextRange]) -> Evidence:
    """Returns the evidence for one speaker's words, which run on from each range to the next."""
    first, *others = ranges
    return Evidence(
        words_at(event, ranges) or "",
        event.id,
        event.number,
        first.passage,
        first.start,
        first.end,
        event.passages[first.passage].author,
        said_at(event),
        event.undated,
        sentence_around(event, ranges),
        tuple(others),
    )


def said_at(event: Event) -> datetime:
    """Returns when an event's words were said. An invitation's are as old as it, not as new as its meeting."""
    sent_at = event.meeting.stamped_at if event.meeting else None
    return min(sent_at or event.occurred_at, event.received_at)


def identities(evidence: Iterable[Evidence]) -> set[tuple[str, str]]:
    return {item.identity for item in evidence}


def from_buyer(evidence: Sequence[Evidence]) -> bool:
    return any(item.author.side is Side.BUYER for item in evidence)


def newest_date(evidence: Sequence[Evidence]) -> datetime | None:
    return max((item.occurred_at for item in evidence if not item.undated), default=None)


def is_stale(evidence: Sequence[Evidence], after_days: int | None, now: datetime) -> bool:
    if not evidence or after_days is None:
        return False
    newest = newest_date(evidence)
    return newest is None or now - newest > timedelta(days=after_days)
