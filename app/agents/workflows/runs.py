"""Running the playbook on a deal, or for a seller."""

import asyncio

from dbos import DBOS

from app.agents.runner import drive
from app.agents.workflows import Queue, current, wake
from app.settings import Settings
from domain.services.ports import RUN_QUEUE
from domain.services.queueing import RUN_WORKFLOW


def queues(settings: Settings) -> list[Queue]:
    return [Queue(RUN_QUEUE, settings.run_concurrency, partition_concurrency=1, poll_seconds=0.25)]


@DBOS.workflow(name=RUN_WORKFLOW, max_recovery_attempts=1_000)
async def run_workflow(workspace_id: str, subject_id: str, run_id: str) -> None:
    """One step, because a run keeps its own progress: each turn commits with its writes. So the engine's
    records hold no customer text, and no later release has to replay an older order of steps."""
    await _drive_step(workspace_id, subject_id, run_id)
    if task := asyncio.current_task():
        task.add_done_callback(lambda _: wake(RUN_QUEUE))  # its subject's next run need not wait for a poll


@DBOS.step(name="drive", preemptible=True, retries_allowed=True, max_attempts=10_000, max_interval_seconds=10)
async def _drive_step(workspace_id: str, subject_id: str, run_id: str) -> None:
    worker = current()
    await drive(worker.ports, worker.engine, workspace_id, subject_id, run_id)
