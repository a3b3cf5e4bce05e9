"""Running the playbook on a deal, or for a seller. A run keeps its own progress, turn by turn."""

from app.jobs.run_driver import drive
from app.jobs.workflow import JobContext, Workflow
from app.settings import Settings
from domain.services.ports import Ports
from domain.services.runs.failed_jobs import give_up_run, retry_given_up_run
from domain.services.runs.queueing import BACKGROUND_RUN_QUEUE, RUN_QUEUE, RUN_WORKFLOW
from persistence.jobs.queues import Queue


def queues(settings: Settings) -> list[Queue]:
    slots = settings.run_concurrency
    return [
        Queue(RUN_QUEUE, slots, partition_concurrency=1, poll_seconds=0.25),
        Queue(BACKGROUND_RUN_QUEUE, max(slots // 2, 1), partition_concurrency=1),
    ]


async def _run(context: JobContext, workspace_id: str, subject_id: str, job_id: str, queue: str) -> None:
    holds_job = context.job.is_held
    await drive(context.ports, context.engine, context.leases, workspace_id, subject_id, job_id, holds_job)
    context.wake_afterwards(queue)


async def _give_up(
    context: JobContext, cause: str, workspace_id: str, subject_id: str, job_id: str, _queue: str
) -> None:
    await give_up_run(context.ports, workspace_id, subject_id, job_id, context.job.is_held, cause)


async def _reopen(ports: Ports, workspace_id: str, subject_id: str, job_id: str, _queue: str) -> None:
    await retry_given_up_run(ports, workspace_id, subject_id, job_id)


RUN = Workflow(RUN_WORKFLOW, _run, _give_up, _reopen)
