"""What becomes of a run when its job is given up, and when an operator retries that job."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from domain.common.errors import Conflict, NotFound
from domain.runs import progress
from domain.runs.runs import RunStatus
from domain.services.ports import Ports
from domain.services.runs.queueing import end_run, enqueue, hand_over, unfinished_runs
from domain.services.runs.run_control import request_retry
from domain.services.runs.runs import close_agent_run
from domain.services.runs.subjects import DealSubject


async def give_up_run(
    ports: Ports,
    workspace_id: str,
    subject_id: str,
    job_id: str,
    holds_job: Callable[[], Awaitable[bool]],
    cause: str,
) -> None:
    """Fails the run that the job was working on. It loads no deal, since that may be what kept failing."""
    async with ports.store.system_write(workspace_id, subject_id) as tx:
        unfinished = await unfinished_runs(tx, subject_id)
        run = progress.claimable(unfinished, job_id)
        if run is None or not await holds_job():
            return
        for agent_run in await tx.agent_runs.find(run_id=run.id, status=RunStatus.RUNNING):
            failed = replace(agent_run, status=RunStatus.FAILED, error=cause)
            if run.deal_id:  # this counts against its events, so one that always fails is skipped in the end
                await DealSubject(ports, run).move_cursor(tx, run, failed)
            close_agent_run(tx, run, failed)
        end_run(tx, replace(run, job_id=job_id), RunStatus.FAILED, cause)
        hand_over(tx, run, unfinished)
        for waiting in unfinished:
            if (
                waiting.job_id == job_id and waiting.id != run.id
            ):  # the job had taken over another's run first
                enqueue(tx, waiting)


async def retry_given_up_run(ports: Ports, workspace_id: str, subject_id: str, job_id: str) -> None:
    """Queues a run for the agents that the job's failed run did not finish, as `retryRun` does."""
    async with ports.store.system_write(workspace_id, subject_id) as tx:
        if subject_id.startswith("deal_"):
            failed = await tx.runs.find(deal_id=subject_id, status=RunStatus.FAILED)
        else:
            failed = await tx.runs.find(user_id=subject_id, status=RunStatus.FAILED)
        for run in failed:
            if run.job_id == job_id:
                with suppress(Conflict, NotFound):  # its agents, or its playbook, have been deleted since
                    await request_retry(tx, run)
