"""Turning an event as given into an event on a timeline."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache

from domain import text
from domain.deals import Deal
from domain.errors import Invalid, LimitExceeded
from domain.events import Event, EventKind, NewEvent, Passage
from domain.limits import Limits
from domain.moments import checked_moment
from domain.people import Person, checked_person
from domain.playbooks import Config
from domain.sides import identify

MOST_PASSAGES = 20_000
MOST_PARTICIPANTS = 1_000
LINE_CHARACTERS = 1_000
_EARLIEST, _LATEST = datetime(1970, 1, 1, tzinfo=UTC), datetime(2200, 1, 1, tzinfo=UTC)


def checked_event(new: NewEvent, limits: Limits, now: datetime) -> NewEvent:
    if len(new.passages) > MOST_PASSAGES:
        raise LimitExceeded(f"An event has at most {MOST_PASSAGES:,} passages.", "passages")
    size = sum(len(text.check_storable(p.text, "passages").encode()) for p in new.passages)
    text.check_size(size, limits.event_bytes, "The event's text", "passages")
    passages = tuple(
        Passage(checked_person(passage.author, "passages", str(index), "author"), passage.text)
        for index, passage in enumerate(new.passages)
        if passage.text.strip()
    )
    if not passages and not (new.meeting or new.attachments):
        raise Invalid("An event needs at least one passage with text.", "passages")
    people = [checked_person(p, "participants", str(index)) for index, p in enumerate(new.participants)]
    everyone = tuple(dict.fromkeys([*(passage.author for passage in new.passages), *people]))
    if len(everyone) > MOST_PARTICIPANTS:
        raise LimitExceeded(f"An event has at most {MOST_PARTICIPANTS:,} participants.", "participants")
    return replace(
        new,
        passages=passages,
        participants=tuple(people),
        subject=text.optional(new.subject, "The subject", "subject", most=LINE_CHARACTERS),
        external_id=text.optional(new.external_id, "The external id", "external_id", most=500),
        occurred_at=new.occurred_at and _checked_time(new.occurred_at, new.kind, now),
    )


def placed(new: NewEvent, id: str, deal: Deal | None, config: Config, now: datetime) -> Event:
    """The event as the next to arrive on `deal`, with everyone's side worked out."""
    contacts: Sequence[Person] = deal.contacts if deal else ()

    @cache
    def who(person: Person) -> Person:
        return identify(person, config.workspace, config.users.values(), contacts)

    passages = tuple(Passage(who(passage.author), passage.text) for passage in new.passages)
    everyone = [*(passage.author for passage in passages), *map(who, new.participants)]
    once = {person.email or person.label.casefold(): person for person in reversed(everyone)}
    return Event(
        id=id,
        deal_id=deal.id if deal else None,
        number=deal.event_count + 1 if deal else 0,
        kind=new.kind,
        occurred_at=new.occurred_at or now,
        received_at=now,
        passages=passages,
        participants=tuple(dict.fromkeys(once[p.email or p.label.casefold()] for p in everyone)),
        subject=new.subject,
        external_id=new.external_id,
        undated=new.undated,
        attachments=new.attachments,
        meeting=new.meeting,
    )


def with_event(deal: Deal, event: Event) -> Deal:
    happened = deal.last_activity_at if event.undated else min(event.occurred_at, event.received_at)
    return replace(
        deal,
        event_count=event.number,
        timeline_revision=deal.timeline_revision + 1,
        last_activity_at=max(deal.last_activity_at, happened) if deal.event_count else happened,
    )


def _checked_time(at: datetime, kind: EventKind, now: datetime) -> datetime:
    at = checked_moment(at, "occurred_at")
    if not _EARLIEST <= at < _LATEST:
        raise Invalid(f"{at:%Y-%m-%d} is not between 1970 and 2200.", "occurred_at")
    # A quote from the future would outrank every later edit by a person.
    if kind is not EventKind.CALENDAR and at > now + timedelta(days=1):
        raise Invalid(f"{at:%Y-%m-%d} is in the future. Only a calendar event can be.", "occurred_at")
    return at
