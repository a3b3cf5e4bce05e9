"""Timers: delayed jobs that queue runs. Each is safe to run again, so each is a single step."""

from collections.abc import Awaitable, Callable

from dbos import DBOS

from app.agents.workflows import Queue, current
from app.settings import Settings
from domain.services import timers
from domain.services.cron import fire_cron, review_timers
from domain.services.meetings import fire_meetings
from domain.services.schedules import fire_task


def queues(settings: Settings) -> list[Queue]:
    return [Queue(timers.TIMER_QUEUE, worker_concurrency=8)]


def _timer(name: str, fire: Callable[..., Awaitable[None]]) -> None:
    # It keeps trying for days: a cron timer that gave up would not set the next one.
    @DBOS.step(name=f"{name}-step", retries_allowed=True, max_attempts=10_000, max_interval_seconds=60)
    async def step(*ids: str) -> None:
        await fire(current().ports, *ids)

    @DBOS.workflow(name=name, max_recovery_attempts=1_000)
    async def workflow(*ids: str) -> None:
        await step(*ids)


_timer(timers.REVIEW_WORKFLOW, lambda ports, workspace_id, _: review_timers(ports, workspace_id))
_timer(timers.CRON_WORKFLOW, fire_cron)
_timer(timers.MEETING_WORKFLOW, fire_meetings)
_timer(timers.TASK_WORKFLOW, lambda ports, workspace_id, _, *ids: fire_task(ports, workspace_id, *ids))
