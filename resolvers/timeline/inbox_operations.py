"""The inbox of events that matched no deal, or several."""

import asyncio

import strawberry

from domain.services.timeline import inbox
from domain.timeline import events
from domain.timeline.inbox import InboxKey, key_for
from persistence.queries.pages import Listing
from resolvers.core.base import Payload, doc, input_type, mutation, object_type, optional, resolver
from resolvers.core.connections import Connection, paged
from resolvers.core.context import Info
from resolvers.timeline.events import Event

_WAITING = Listing(InboxKey, ("key",), ("occurred_at", "event_id"), descending=True)


@input_type
class AssignEventInput:
    """Where a waiting event belongs."""

    event_id: strawberry.ID = doc("An event in the inbox.")
    deal_id: strawberry.ID = doc("Its deal.")
    add_contacts: bool = doc("Make its outside participants contacts of the deal.", default=True)


@object_type
class AssignEventPayload(Payload):
    """An event that has left the inbox."""

    event: Event | None = doc("Null on failure.", default=None)
    also_matched: int = doc("How many other waiting events found their deal as a result.", default=0)


@input_type
class DiscardEventInput:
    """The event to discard."""

    event_id: strawberry.ID = doc("An event in the inbox.")


@object_type
class DiscardEventPayload(Payload):
    """What was discarded."""

    deleted_id: strawberry.ID | None = doc("Null on failure.", default=None)


@input_type
class MatchInboxInput:
    """Which of the caller's waiting events to try."""

    event_ids: list[strawberry.ID] | None = optional("By default, all.")


@object_type
class MatchInboxPayload(Payload):
    """The result of matching again."""

    matched: int = doc("How many events found their deal.", default=0)


@strawberry.type
class Query:
    @resolver
    async def inbox(self, info: Info, first: int = 50, after: str | None = None) -> Connection[Event]:
        """Events that matched no deal or several, newest first. An admin sees all; others see those that
        they took part in or sent in."""
        context = info.context
        page = await paged(context, _WAITING, (key_for(context.actor),), first, after, lambda k: k.event_id)
        stored = await asyncio.gather(*(context.record(events.Event, id) for id in page.nodes))
        # One may have been assigned or discarded between the two reads.
        kept = [(index, event) for index, event in enumerate(stored) if event and not event.deal_id]
        cursor_at = page.cursor_at
        page.nodes = [Event.of(event) for _, event in kept]
        page.cursor_at = lambda index: cursor_at(kept[index][0])
        return page


@strawberry.type
class Mutation:
    @mutation
    async def assign_event(self, info: Info, input: AssignEventInput) -> AssignEventPayload:
        """Moves an event from the inbox to a deal, adds its outside participants as contacts, and matches
        the other waiting events again. For ADMIN and the deal's seller."""
        done = await info.context.call(inbox.assign_event, input.event_id, input.deal_id, input.add_contacts)
        return AssignEventPayload(event=Event.of(done.event), also_matched=done.also_matched)

    @mutation
    async def discard_event(self, info: Info, input: DiscardEventInput) -> DiscardEventPayload:
        """Deletes an event from the inbox. A later import does not bring it back unless it names a deal. For
        ADMIN, and a MEMBER who sees it."""
        await info.context.call(inbox.discard_event, input.event_id)
        return DiscardEventPayload(deleted_id=input.event_id)

    @mutation
    async def match_inbox(self, info: Info, input: MatchInboxInput) -> MatchInboxPayload:
        """Matches waiting events again, as after adding deals or contacts. For ADMIN and MEMBER."""
        return MatchInboxPayload(matched=await info.context.call(inbox.match_inbox, input.event_ids))
