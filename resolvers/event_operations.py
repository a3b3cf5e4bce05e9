"""Reading and ingesting events."""

from datetime import datetime

import strawberry

from domain import events
from domain.events import EventKind, NewEvent
from domain.services.events import ingest_event
from persistence.pages import encode_cursor
from resolvers.base import Payload, doc, input_type, mutation, object_type, optional, resolver
from resolvers.context import Context, Info
from resolvers.events import Event
from resolvers.people import PersonInput


@input_type
class PassageInput:
    """One author's words."""

    author: PersonInput = doc("Who said or wrote it.")
    text: str = doc("Only their own words: leave out quoted history.")


@input_type
class IngestEventInput:
    """An email, call, message or note."""

    deal_id: strawberry.ID | None = optional(
        "Without it, the event is matched by its participants, or waits in the inbox."
    )
    kind: EventKind = doc("What it is.")
    passages: list[PassageInput] = doc("One for an email, one per turn for a call.")
    participants: list[PersonInput] | None = optional(
        "Recipients or attendees. Authors count without being listed."
    )
    subject: str | None = optional("A subject line or title.")
    occurred_at: datetime | None = optional("With an offset. By default, now.")
    external_id: str | None = optional("The same one on the same deal is a duplicate and does nothing.")

    def to_domain(self) -> NewEvent:
        return NewEvent(
            self.kind,
            tuple(events.Passage(passage.author.to_domain(), passage.text) for passage in self.passages),
            tuple(person.to_domain() for person in self.participants or ()),
            self.subject,
            self.occurred_at,
            self.external_id,
        )


@object_type
class IngestEventPayload(Payload):
    """An event, once it and its pending run are committed."""

    event: Event | None = doc("Null on failure.", default=None)
    duplicate: bool = doc("True if the event was there already.", default=False)
    cursor: str | None = doc("Pass it to agentRuns to see this event's run from its start.", default=None)


async def event_by_id(context: Context, id: str) -> Event | None:
    event = await context.record(events.Event, id)
    return Event.of(event) if event and event.deal_id and await context.visible_deal(event.deal_id) else None


@strawberry.type
class Query:
    @resolver
    async def event(self, info: Info, id: strawberry.ID) -> Event | None:
        """An event that the caller may read."""
        return await event_by_id(info.context, id)


@strawberry.type
class Mutation:
    @mutation
    async def ingest_event(self, info: Info, input: IngestEventInput) -> IngestEventPayload:
        """Puts an event on a deal and queues the playbook's agents. For ADMIN, INTEGRATION and the deal's
        seller."""
        done = await info.context.call(ingest_event, input.deal_id, input.to_domain())
        cursor = encode_cursor([done.position])
        return IngestEventPayload(event=Event.of(done.event), duplicate=done.duplicate, cursor=cursor)
