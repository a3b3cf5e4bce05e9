"""The inbox of events that matched no deal, or several."""

import asyncio

import strawberry

from domain.services.timeline import inbox
from domain.timeline import events
from domain.timeline.inbox import InboxKey, reader_key, sees
from domain.workspaces import access
from persistence.queries.pages import Listing
from resolvers.core.base import Payload, doc, input_type, mutation, object_type, optional, resolver
from resolvers.core.catalog import catalog
from resolvers.core.connections import Connection, paged
from resolvers.core.context import Info
from resolvers.timeline.events import Event
from resolvers.workspaces.users import User

_WAITING = Listing(InboxKey, ("key",), ("occurred_at", "event_id"), descending=True)


@object_type
class InboxCount:
    """How many events wait for one user."""

    user: User = doc("Who may read them.")
    count: int = doc("How many.")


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
        """Events that matched no deal or several, newest first. They are private to the users who took part and
        whoever sent them in. An admin sees only those in which no active user took part."""
        context = info.context
        page = await paged(
            context, _WAITING, (reader_key(context.actor.user.id),), first, after, lambda k: k.event_id
        )
        stored = await asyncio.gather(*(context.record(events.Event, id) for id in page.nodes))
        # One may have been assigned or discarded between the two reads, or its readers have just changed.
        kept = [
            (index, event)
            for index, event in enumerate(stored)
            if event and not event.deal_id and sees(context.actor, context.config, event)
        ]
        cursor_at = page.cursor_at
        page.nodes = [Event.of(event) for _, event in kept]
        page.cursor_at = lambda index: cursor_at(kept[index][0])
        return page

    @resolver
    async def inbox_counts(self, info: Info) -> list[InboxCount] | None:
        """How many events wait for each user who has any. Null unless the caller is an ADMIN."""
        context = info.context
        if not access.reads_inbox_counts(context.actor):
            return None
        users = list(catalog(context).users.values())
        counts = await asyncio.gather(*(context.count(_WAITING, (reader_key(user.id),)) for user in users))
        return [
            InboxCount(user=user, count=count) for user, count in zip(users, counts, strict=True) if count
        ]


@strawberry.type
class Mutation:
    @mutation
    async def discard_event(self, info: Info, input: DiscardEventInput) -> DiscardEventPayload:
        """Deletes an event from the inbox. A later import does not bring it back unless it names a deal. For
        ADMIN, and a MEMBER who sees it."""
        await info.context.call(inbox.discard_event, input.event_id)
        return DiscardEventPayload(deleted_id=input.event_id)

    @mutation
    async def match_inbox(self, info: Info, input: MatchInboxInput) -> MatchInboxPayload:
        """Matches waiting events now. A worker does the same by itself whenever deals, contacts, accounts or teams
        change. For ADMIN and MEMBER."""
        return MatchInboxPayload(matched=await info.context.call(inbox.match_inbox, input.event_ids))
