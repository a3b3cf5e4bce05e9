"""What an operator does with failed jobs: list them and retry them."""

import asyncio

from app.jobs.workflows import WORKFLOWS
from app.wiring import Application
from persistence.jobs import job_records
from persistence.jobs.job_records import FailedJob


async def list_failed_jobs(app: Application) -> list[FailedJob]:
    return await asyncio.to_thread(job_records.failed, app.store.jobs)


async def retry_job(app: Application, failure: FailedJob) -> None:
    """Returns the job to its queue. That comes last, so a job whose retry is cut short is still listed."""
    job = failure.job
    for workflow in WORKFLOWS:
        if workflow.name == job.workflow and workflow.reopen:
            await workflow.reopen(app.ports, *job.arguments)
    await asyncio.to_thread(job_records.retry, app.store.jobs, job.id)
