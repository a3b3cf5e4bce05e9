"""Evidence: a quote, with where and when it was said."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from domain.people.people import Person, Side
from domain.timeline.events import Event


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


def evidence_at(event: Event, index: int, start: int, end: int) -> Evidence:
    passage = event.passages[index]
    quote = passage.text[start:end]
    return Evidence(
        quote, event.id, event.number, index, start, end, passage.author, said_at(event), event.undated
    )


def said_at(event: Event) -> datetime:
    """Returns when an event's words were said. An invitation's are as old as it, not as new as its meeting."""
    sent_at = event.meeting.stamped_at if event.meeting else None
    return min(sent_at or event.occurred_at, event.received_at)


def from_buyer(evidence: Sequence[Evidence]) -> bool:
    return any(item.author.side is Side.BUYER for item in evidence)


def newest_date(evidence: Sequence[Evidence]) -> datetime | None:
    return max((item.occurred_at for item in evidence if not item.undated), default=None)


def is_stale(evidence: Sequence[Evidence], after_days: int | None, now: datetime) -> bool:
    if not evidence or after_days is None:
        return False
    newest = newest_date(evidence)
    return newest is None or now - newest > timedelta(days=after_days)
