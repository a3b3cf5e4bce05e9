"""Running the playbook on a deal, or for a seller."""

import asyncio

from dbos import DBOS

from app.agents.runner import drive
from app.agents.workflows import Queue, current, wake
from app.settings import Settings
from domain.services.ports import RUN_QUEUE
from domain.services.queueing import BACKGROUND_RUN_QUEUE, RUN_WORKFLOW


def queues(settings: Settings) -> list[Queue]:
    slots = settings.run_concurrency
    return [
        Queue(RUN_QUEUE, slots, partition_concurrency=1, poll_seconds=0.25),
        Queue(BACKGROUND_RUN_QUEUE, max(slots // 2, 1), partition_concurrency=1),
    ]


@DBOS.workflow(name=RUN_WORKFLOW, max_recovery_attempts=1_000)
async def run_workflow(workspace_id: str, subject_id: str, job_id: str, queue: str) -> None:
    """One step, because a run keeps its own progress: each turn commits with its writes. So the engine's
    records hold no customer text, and no later release has to replay an older order of steps."""
    await _drive_step(workspace_id, subject_id, job_id)
    if task := asyncio.current_task():
        task.add_done_callback(lambda _: wake(queue))  # the next run need not wait for a poll


@DBOS.step(name="drive", retries_allowed=True, max_attempts=10_000, max_interval_seconds=10)
async def _drive_step(workspace_id: str, subject_id: str, job_id: str) -> None:
    worker = current()
    await drive(worker.ports, worker.engine, workspace_id, subject_id, job_id)
