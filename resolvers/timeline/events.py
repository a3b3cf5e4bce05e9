"""Events on a deal's timeline, and quotes from them."""

import asyncio
from datetime import datetime
from typing import cast

import strawberry

from domain.common.errors import found
from domain.deals import evidence
from domain.deals.changes import Change
from domain.deals.deals import Deal
from domain.services.timeline.inbox import suggested_deals
from domain.timeline import events, inbox
from domain.timeline.events import EventKind, PlacementReason
from domain.timeline.sentences import sentence_around, words_at
from resolvers.core.base import Node, derived, doc, object_type, resolver
from resolvers.core.context import Context, Info
from resolvers.deals.deal_links import LinkedDeal, linked_deal
from resolvers.people.people import Person
from resolvers.runs.runs import Run, run_by_id
from resolvers.workspaces.writers import Writer


@object_type
class Passage:
    """One author's words: an email's text, or one turn in a call."""

    author: Person = doc("Who said or wrote it.")
    text: str = doc("Plain text.")


@object_type
class Meeting:
    """The plan behind a calendar event, as its latest update has it."""

    starts_at: datetime = doc("For a series, of its first occurrence.")
    ends_at: datetime | None = doc("If the invitation says.")
    all_day: bool = doc("It takes whole days.")
    cancelled: bool = doc("It was called off.")
    repeats: bool = doc("It is a series.")
    replaces: datetime | None = doc("If it changes one occurrence of a series, that one's planned start.")

    @staticmethod
    def of(meeting: events.Meeting) -> "Meeting":
        return Meeting(
            starts_at=meeting.starts_at,
            ends_at=meeting.ends_at,
            all_day=meeting.all_day,
            cancelled=meeting.cancelled,
            repeats=meeting.series is not None,
            replaces=meeting.replaces,
        )


@object_type
class Placement:
    """Why an event is where it is."""

    reason: PlacementReason = doc("The rule or the choice that decided.")
    message: str = doc("The same, for a person to read.")


@object_type
class SetSide:
    """A side that was given for a participant, rather than worked out."""

    person: Person = doc("Who, and their side.")
    label: str | None = doc("What the call named them, if an agent has named them since.")
    quote: str | None = doc("An agent's proof.")

    @resolver
    def set_by(self) -> Writer | None:
        """The person or agent who set it. Null if it came with the event."""
        by = cast(events.SetSide, self).by
        return Writer.of(by) if by else None


@object_type
class Event(Node):
    """Something that happened on a deal."""

    kind: EventKind = doc("What it is.")
    subject: str | None = doc("A subject line or title.")
    occurred_at: datetime = doc("When it happened or, if undated, when it arrived.")
    undated: bool = doc("Its date is unknown, so it never counts as recent.")
    external_id: str | None = doc("Its id in the system that it came from.")
    participants: list[Person] = derived("Authors, recipients and attendees.", "record.participants")
    passages: list[Passage] = derived("Its text, by author.", "record.passages")
    excerpt: str = derived(
        "The first 400 characters of its first passage, for lists.",
        lambda event: event.record.passages[0].text[:400] if event.record.passages else "",
    )
    placement: Placement | None = derived(
        "Why it is where it is. Null for one from before that was kept.", "record.placement"
    )
    set_sides: list[SetSide] = derived(
        "The sides that a client, a person or an agent gave.",
        lambda event: [one for one in event.record.set_sides if not one.is_undone],
    )
    historic: bool = doc("It was over 14 days old when imported, so it makes no tasks or drafts.")
    attachments: list[str] = doc("The names of a mail's attachments. The files are not kept.")
    meeting: Meeting | None = doc("Set for an invitation that gives its times.")
    record: strawberry.Private[events.Event]

    @resolver
    async def original_text(self, info: Info) -> str | None:
        """An imported text as it came, with its quoted history, signatures and time marks."""
        is_current = await visible_event(info.context, self.id)  # a history may show one that has moved away
        stored = await info.context.records(events.Original, "event_id", self.id) if is_current else ()
        return stored[0].text if stored else None

    @resolver
    async def suggested_deals(self, info: Info) -> list[LinkedDeal]:
        """While it waits in the inbox: up to 10 of the caller's deals that it may belong to, the likeliest first."""
        context = info.context
        if self.record.deal_id:
            return []
        ids = await context.batched(
            "suggested deals",
            self.record,
            lambda all: suggested_deals(context.backend.ports, context.actor, all),
        )
        deals = await asyncio.gather(*(linked_deal(context, id) for id in (ids or [])[:10]))
        return [deal for deal in deals if deal]

    @resolver
    async def run(self, info: Info) -> Run | None:
        """The run that takes this event; null if it triggers none."""
        return await run_by_id(info.context, self.record.run_id)

    @resolver
    async def deal(self, info: Info) -> LinkedDeal | None:
        """Null while it waits in the inbox."""
        return await linked_deal(info.context, self.record.deal_id)

    @staticmethod
    def of(event: events.Event) -> "Event":
        return Event(
            id=event.id,
            kind=event.kind,
            subject=event.subject,
            occurred_at=event.occurred_at,
            undated=event.undated,
            external_id=event.external_id,
            historic=event.historic,
            attachments=list(event.attachments),
            meeting=Meeting.of(event.meeting) if event.meeting else None,
            record=event,
        )


@object_type
class TextRange:
    """Some characters of one of an event's passages."""

    passage: int = doc("Which passage, from 0.", name="passageIndex")
    start: int = doc("Where they start in its text, in code points.")
    end: int = doc("Where they end, exclusive.")


@object_type
class Evidence:
    """A quote that the server found on the timeline. It proves that the words were said, not that they
    support the value."""

    quote: str = doc("The source's own wording. Show it within its `sentence`.")
    author: Person = doc("Who said it.")
    occurred_at: datetime = doc("When it was said.")
    undated: bool = doc("Its source has no date, so `occurredAt` is only when that arrived.")
    event_id: strawberry.ID = doc("The id of `event`, without loading it.")
    passage: int = doc("Which of the event's passages holds it, from 0.", name="passageIndex")
    start: int = doc("Where it starts in the passage's text, in code points.")
    end: int = doc("Where it ends in that passage, exclusive.")
    continues_at: list[TextRange] = doc(
        "The rest of the quote, if its speaker was interrupted. Mostly empty."
    )

    @resolver
    async def sentence(self, info: Info) -> str:
        """The quote with the rest of its sentence, which may turn its meaning round. Past 300 characters on
        either side it is cut, with an ellipsis."""
        item = cast(evidence.Evidence, self)
        event = None if item.sentence else await visible_event(info.context, item.event_id)
        if event and words_at(event, item.ranges) == item.quote:
            return sentence_around(event, item.ranges)
        return item.in_context

    @resolver
    async def event(self, info: Info) -> Event:
        """Its source. In a field's history, this may be an event that has since been taken off the deal,
        which then shows only its kind and time."""
        context = info.context
        event = await visible_event(context, self.event_id)
        for change in () if event else await context.records(Change, "key", self.event_id):
            if (
                isinstance(change.before, events.Event)
                and not change.after
                and await context.visible_deal(change.deal_id or "")
            ):
                event = change.before
        return Event.of(found(event, "event"))

    @staticmethod
    def of(item: evidence.Evidence) -> "Evidence":
        """The record has all of these attributes, so it serves as it is."""
        return cast(Evidence, item)


async def visible_event(context: Context, id: str) -> events.Event | None:
    event = await context.record(events.Event, id)
    deal = await context.record(Deal, event.deal_id) if event and event.deal_id else None
    return event if event and inbox.reads_event(context.actor, context.config, event, deal) else None
