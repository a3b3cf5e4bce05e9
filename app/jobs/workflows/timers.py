"""Timers, which are delayed jobs that queue runs.

A timer that is given up leaves its records as they were, so retrying its job fires it and sets the next.
"""

from app.jobs.workflow import JobContext, Workflow
from domain.services.deals.schedules import fire_task
from domain.services.runs import timers
from domain.services.runs.cron import fire_cron, review_timers
from domain.services.timeline.meetings import fire_meetings
from persistence.jobs.queues import Queue


async def _review(context: JobContext, workspace_id: str, _job_id: str) -> None:
    await review_timers(context.ports, workspace_id)


async def _cron(context: JobContext, workspace_id: str, job_id: str) -> None:
    await fire_cron(context.ports, workspace_id, job_id)


async def _before_meeting(context: JobContext, workspace_id: str, job_id: str, deal_id: str) -> None:
    await fire_meetings(context.ports, workspace_id, job_id, deal_id)


async def _task(context: JobContext, workspace_id: str, _job_id: str, deal_id: str, task_id: str) -> None:
    await fire_task(context.ports, workspace_id, deal_id, task_id)


QUEUE = Queue(timers.TIMER_QUEUE, worker_concurrency=8)
REVIEW = Workflow(timers.REVIEW_WORKFLOW, _review, longest_wait_seconds=60)
CRON = Workflow(timers.CRON_WORKFLOW, _cron, longest_wait_seconds=60)
BEFORE_MEETING = Workflow(timers.MEETING_WORKFLOW, _before_meeting, longest_wait_seconds=60)
SCHEDULED_TASK = Workflow(timers.TASK_WORKFLOW, _task, longest_wait_seconds=60)
