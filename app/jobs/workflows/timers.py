"""Timers: delayed jobs that queue runs. Each is safe to run again, so each is a single step."""

from collections.abc import Awaitable, Callable

from app.jobs.workflows import Queue, current, durable
from app.settings import Settings
from domain.services.deals.schedules import fire_task
from domain.services.runs import timers
from domain.services.runs.cron import fire_cron, review_timers
from domain.services.timeline.meetings import fire_meetings


def queues(settings: Settings) -> list[Queue]:
    return [Queue(timers.TIMER_QUEUE, worker_concurrency=8)]


def _timer(name: str, fire: Callable[..., Awaitable[None]]) -> None:
    @durable(name, longest_wait_seconds=60)
    async def workflow(*ids: str) -> None:
        await fire(current().ports, *ids)


_timer(timers.REVIEW_WORKFLOW, lambda ports, workspace_id, _: review_timers(ports, workspace_id))
_timer(timers.CRON_WORKFLOW, fire_cron)
_timer(timers.MEETING_WORKFLOW, fire_meetings)
_timer(timers.TASK_WORKFLOW, lambda ports, workspace_id, _, *ids: fire_task(ports, workspace_id, *ids))
