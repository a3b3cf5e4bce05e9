"""Driving one run from its claim to its end."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from app import logs
from app.agents.loop import converse, status_after
from app.engines.guard import GuardedEngine
from app.engines.meter import Meter
from app.engines.protocol import EngineUnavailable, Replier
from app.jobs.cancellation import CancellableEngine, masked
from app.jobs.leases import LeaseWatch
from domain.agents.conversation import Conversation
from domain.runs.runs import RunStatus, Usage
from domain.services.ports import Ports
from domain.services.runs.runs import LeasedRun, LeaseLost, claim_run
from domain.workspaces.budget import charge_target

log = logging.getLogger(__name__)


async def drive(
    ports: Ports,
    engine: Replier,
    leases: LeaseWatch,
    workspace_id: str,
    subject_id: str,
    job_id: str,
    holds_job: Callable[[], Awaitable[bool]],
) -> None:
    """Safe to call again after any crash. Only a passing fault of the database escapes, to be retried."""
    while leased := await claim_run(ports, workspace_id, subject_id, job_id, holds_job):
        logs.run_id.set(leased.run.id)
        details = {"details": {"workspace_id": workspace_id, "subject_id": subject_id}}
        try:
            await _work_through(leased, CancellableEngine(engine, partial(leases.until_lost, leased)))
            log.info("The run ended, or went back to the queue", extra=details)
        except LeaseLost:
            log.info("The run was cancelled, deleted or taken over", extra=details)
        if leased.run.job_id == job_id:
            return


async def _work_through(leased: LeasedRun, engine: Replier) -> None:
    try:
        while conversation := await leased.next_conversation():
            if not await _run_agent(leased, engine, conversation):
                return
    except Exception as error:
        await leased.abandon(masked(error))


async def _run_agent(leased: LeasedRun, engine: Replier, conversation: Conversation) -> bool:
    """False if the run went back to the queue. One agent's failure does not stop the others."""
    account = charge_target(conversation.briefing.workspace, leased.run, conversation.agent_run)
    engine = GuardedEngine(Meter(leased.ports, account).around(engine), leased.ports, leased.workspace_id)
    try:
        conversation, error = await converse(engine, conversation, leased.take_turn, leased.ports.limits)
    except Exception as unexpected:
        await leased.stop_agent(conversation.agent_run.id, RunStatus.FAILED, masked(unexpected), Usage())
        return True
    if isinstance(error, EngineUnavailable):
        log.warning("The run must wait: %s", type(error).__name__)
        await leased.postpone(conversation.agent_run, str(error), error.usage, error.retry_after)
        return False
    if error:
        await leased.stop_agent(conversation.agent_run.id, status_after(error), str(error), error.usage)
    return True
