"""Scheduled tasks, and a seller's day."""

from datetime import datetime, timedelta
from typing import Annotated

import strawberry

from domain import access, documents
from domain.deals import Channel, Schedule
from domain.errors import Invalid
from domain.meetings import HORIZON, Appointment
from domain.moments import checked_moment
from domain.services import schedules
from domain.services.agendas import meetings_of
from persistence.pages import decode_cursor, encode_cursor
from persistence.run_lists import ids_with_meetings
from resolvers.base import doc, input_type, mutation, object_type, resolver
from resolvers.connections import Connection, checked_size, connection_of
from resolvers.context import Info
from resolvers.deal_filters import DealFilter, checked_filter
from resolvers.deals import Deal
from resolvers.documents import Document
from resolvers.events import Event
from resolvers.tasks import Task, TaskPayload, deal_of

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


@input_type
class ScheduleTaskInput:
    """When, and by whom, a task's message is to be drafted."""

    id: strawberry.ID = doc("Of an open task.")
    at: datetime = doc("With an offset. Its day is counted in the workspace's time zone.")
    channel: Channel = doc("What the draft is for.")
    agent_id: strawberry.ID = doc("An enabled agent of the deal's playbook.")


@input_type
class UnscheduleTaskInput:
    """The task that no agent is to draft."""

    id: strawberry.ID = doc("Of a scheduled task.")


def _place(one: Appointment) -> tuple[datetime, str]:
    return one.start, one.event.id


@strawberry.type
class Query:
    @resolver
    async def meetings(
        self,
        info: Info,
        first: int = 50,
        after: str | None = None,
        deals: DealFilter | None = None,
        since: Annotated[datetime | None, strawberry.argument(description="By default, now.")] = None,
        before: Annotated[datetime | None, strawberry.argument(description="By default, a week on.")] = None,
    ) -> Connection[MeetingOccurrence]:
        """The meetings that start in a span of at most a year, on the deals that the caller may read, earliest
        first. A series gives each of its occurrences, and cancelled ones are left out."""
        context, most = info.context, checked_size(info.context, first) + 1
        ports, store = context.backend.ports, context.backend.store
        now = ports.clock()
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
        found = sorted((one for some in by_deal.values() for one in some), key=_place)
        last = after and decode_cursor(after, (datetime, str))
        left = [one for one in found if _place(one) > (checked_moment(last[0]), last[1])] if last else found

        async def count() -> int:
            return len(found)

        return connection_of(
            left[:most], first, after, MeetingOccurrence.of, lambda one: encode_cursor(_place(one)), count
        )

    @resolver
    async def user_documents(self, info: Info, user_id: strawberry.ID | None = None) -> list[Document]:
        """What agents wrote for a user, such as the day's agenda: pinned ones first, then the newest. By
        default the caller's; another user's are for ADMIN only."""
        context = info.context
        id = context.actor.user.id if user_id is None else user_id
        if not access.reads_user(context.actor, id):
            return []
        stored = await context.records(documents.Document, "user_id", id)
        ordered = sorted(stored, key=lambda one: (one.pinned, one.updated_at), reverse=True)
        return [Document.of(one) for one in ordered]


@strawberry.type
class Mutation:
    @mutation
    async def schedule_task(self, info: Info, input: ScheduleTaskInput) -> TaskPayload:
        """Has an agent draft a task's message at a time. Nothing is sent. A second task for the same deal,
        channel and day is a CONFLICT. For ADMIN and the deal's seller."""
        schedule = Schedule(checked_moment(input.at, "at"), input.channel, input.agent_id)
        return TaskPayload(task=Task.of(await info.context.call(schedules.schedule_task, input.id, schedule)))

    @mutation
    async def unschedule_task(self, info: Info, input: UnscheduleTaskInput) -> TaskPayload:
        """Takes a task's schedule off, and leaves the task open. For ADMIN and the deal's seller."""
        return TaskPayload(task=Task.of(await info.context.call(schedules.unschedule_task, input.id)))
