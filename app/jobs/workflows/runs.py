"""Running the playbook on a deal, or for a seller."""

from app.jobs.run_driver import drive
from app.jobs.workflows import Queue, current, durable, holds_job, wake_afterwards
from app.settings import Settings
from domain.services.runs.queueing import BACKGROUND_RUN_QUEUE, RUN_QUEUE, RUN_WORKFLOW


def queues(settings: Settings) -> list[Queue]:
    slots = settings.run_concurrency
    return [
        Queue(RUN_QUEUE, slots, partition_concurrency=1, poll_seconds=0.25),
        Queue(BACKGROUND_RUN_QUEUE, max(slots // 2, 1), partition_concurrency=1),
    ]


@durable(RUN_WORKFLOW)
async def run_workflow(workspace_id: str, subject_id: str, job_id: str, queue: str) -> None:
    """A run keeps its own progress: each turn commits with its writes."""
    worker = current()
    await drive(worker.ports, worker.engine, worker.leases, workspace_id, subject_id, job_id, holds_job)
    wake_afterwards(queue)
