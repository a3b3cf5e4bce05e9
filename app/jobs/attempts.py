"""Attempting a job until it succeeds or has failed too often. An outage is not counted, however long."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from app import logs, metrics
from app.jobs.probation import Probation
from app.jobs.workflow import JobContext, Workflow
from persistence.engine.faults import summary
from persistence.engine.outages import outage_behind

log = logging.getLogger(__name__)


class JobFailed(Exception):
    """Ends a job as failed. Its message is stored and shown, so unlike an error's it holds no customer text."""


class _JobTakenOver(Exception):
    """Another worker has the job now."""


async def run_job(workflow: Workflow, probation: Probation, context: JobContext, *arguments: object) -> None:
    """Does the job, or else shows its users that it was given up and raises JobFailed."""
    logs.job_id.set(context.job.id)
    attempt = partial(_keep_attempting, workflow, context)
    with suppress(_JobTakenOver):
        try:
            await attempt(partial(_admit, probation, context))
            await attempt(partial(workflow.run, context, *arguments))
        except JobFailed as failure:
            log.error("%s", failure)
            with suppress(JobFailed):  # the job must free its slot even if this cannot be done
                await attempt(partial(_give_up, workflow, context, str(failure), *arguments))
            raise


async def _admit(probation: Probation, context: JobContext) -> None:
    if not await probation.admits(context.job):
        raise JobFailed(f"The job {context.job.id} was given up, as its worker died each time that it ran.")


async def _give_up(workflow: Workflow, context: JobContext, cause: str, *arguments: object) -> None:
    await _check_still_held(context)
    if workflow.give_up:
        await workflow.give_up(context, cause, *arguments)


async def _keep_attempting(
    workflow: Workflow, context: JobContext, work: Callable[[], Awaitable[None]]
) -> None:
    failures, wait_seconds, is_retry = 0, 1.0, False
    while True:
        try:
            if is_retry:
                await _check_still_held(context)
            return await work()
        except (JobFailed, _JobTakenOver):
            raise
        except Exception as error:
            metrics.job_faults.labels(workflow.name).inc()
            fault = summary(error)
            if outage := await outage_behind(error, context.database):
                log.warning("A job failed with %s. %s", fault, outage)
            else:
                failures += 1
                log.warning("A job failed with %s. That is failure %d.", fault, failures, exc_info=error)
        if failures >= context.settings.job_attempts:
            raise JobFailed(
                f"The job {context.job.id} kept failing and was given up. Its last error: {fault}."
            )
        await asyncio.sleep(wait_seconds)
        wait_seconds, is_retry = min(2 * wait_seconds, workflow.longest_wait_seconds), True


async def _check_still_held(context: JobContext) -> None:
    if not await context.job.is_held():
        raise _JobTakenOver
