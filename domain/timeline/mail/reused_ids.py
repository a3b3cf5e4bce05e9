"""Keeps apart different mails to which a faulty program gave the same Message-ID."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256

from domain.timeline.events import Event, EventKind

_COMPARED_CHARACTERS = 100


def with_distinct_ids(events: Iterable[Event], stored: Iterable[Event]) -> list[Event]:
    """Gives a mail an id of its own if another mail has its id. The first to arrive keeps the plain one."""
    holders: dict[str | None, list[Event]] = defaultdict(list)
    for event in stored:
        holders[event.external_id].append(event)
    distinct = []
    for event in events:
        others = holders[event.external_id] if event.external_id and event.kind is EventKind.EMAIL else []
        if not others:
            others.append(event)
        elif all(_is_another_mail(event, other) for other in others):
            marks = f"{None if event.undated else event.occurred_at.timestamp()} {event.subject}"
            event = replace(
                event, external_id=f"{event.external_id}#{sha256(marks.encode()).hexdigest()[:12]}"
            )
        distinct.append(event)
    return distinct


def _is_another_mail(one: Event, other: Event) -> bool:
    """Tells another mail from a copy, to which servers may have added a banner or a tag in the subject."""
    times_differ = one.occurred_at != other.occurred_at and not (one.undated or other.undated)
    if not times_differ and _overlap(one.subject or "", other.subject or ""):
        return False
    return not _overlap(*("".join(passage.text for passage in event.passages) for event in (one, other)))


def _overlap(one: str, other: str) -> bool:
    one, other = "".join(one.split()), "".join(other.split())
    return one[:_COMPARED_CHARACTERS] in other or other[:_COMPARED_CHARACTERS] in one
