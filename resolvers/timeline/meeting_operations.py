"""The meetings ahead, across deals."""

from datetime import datetime, timedelta

import strawberry

from domain.common.errors import Invalid
from domain.common.moments import checked_moment
from domain.services.agents.agenda import meetings_of
from domain.timeline.meetings import HORIZON, Appointment
from persistence.queries.pages import decode_cursor, encode_cursor
from persistence.queries.timeline import ids_with_meetings
from resolvers.core.base import arguments, doc, object_type, resolver
from resolvers.core.connections import Connection, checked_size, connection_of
from resolvers.core.context import Info
from resolvers.deals.deal_filters import DealFilter, checked_filter
from resolvers.deals.deal_links import deal_of
from resolvers.deals.deals import Deal
from resolvers.timeline.events import Event

_WEEK = timedelta(days=7)


@object_type
class MeetingOccurrence:
    """One time that a meeting takes place."""

    starts_at: datetime = doc("With any move taken into account.")
    ends_at: datetime | None = doc("If the invitation says.")
    all_day: bool = doc("It takes whole days.")
    event: Event = doc("The invitation, with its subject and participants.")
    deal_id: strawberry.Private[str]

    @resolver
    async def deal(self, info: Info) -> Deal:
        """Where it belongs."""
        return await deal_of(info.context, self.deal_id)

    @staticmethod
    def of(one: Appointment) -> "MeetingOccurrence":
        return MeetingOccurrence(
            starts_at=one.start,
            ends_at=one.end,
            all_day=one.all_day,
            event=Event.of(one.event),
            deal_id=one.event.deal_id or "",
        )


def _sort_key(one: Appointment) -> tuple[datetime, str]:
    return one.start, one.event.id


@strawberry.type
class Query:
    @resolver
    @arguments(
        since="The earliest start. By default, now.",
        before="They start before this. By default, a week after `since`.",
    )
    async def meetings(
        self,
        info: Info,
        first: int = 50,
        after: str | None = None,
        deals: DealFilter | None = None,
        since: datetime | None = None,
        before: datetime | None = None,
    ) -> Connection[MeetingOccurrence]:
        """The meetings that start in a span of at most a year, on the deals that the caller may read, earliest
        first. A series gives each of its occurrences, and cancelled ones are left out."""
        context, most = info.context, checked_size(info.context, first) + 1
        ports, store = context.backend.ports, context.backend.store
        now = ports.store.now()
        start = checked_moment(since, "since") if since else now
        if abs(start - now) > 100 * HORIZON:
            raise Invalid("since must lie within a hundred years of today.", "since")
        end = checked_moment(before, "before") if before else start + _WEEK
        if not timedelta() <= end - start <= HORIZON:
            raise Invalid("before must follow since, by at most a year.", "before")
        wanted = await checked_filter(context, deals)
        ids = await ids_with_meetings(store.database, context.config, wanted, start, end)
        async with store.read(context.actor.workspace_id) as reader:
            by_deal = await meetings_of(ports, reader, ids, start, end)
        found = sorted((one for some in by_deal.values() for one in some), key=_sort_key)
        last = after and decode_cursor(after, (datetime, str))
        left = (
            [one for one in found if _sort_key(one) > (checked_moment(last[0]), last[1])] if last else found
        )

        async def count() -> int:
            return len(found)

        return connection_of(
            left[:most], first, after, MeetingOccurrence.of, lambda one: encode_cursor(_sort_key(one)), count
        )
