"""Driving one run from its claim to its end."""

import asyncio
import logging
import secrets
from contextlib import suppress

from app.agents.engine import Engine, Request, Unavailable
from app.agents.loop import converse, status_after
from app.agents.meter import Meter
from domain.budget import account_of
from domain.conversation import Conversation
from domain.runs import Reply, RunStatus, Usage
from domain.services.ports import Ports
from domain.services.runs import LeasedRun, LeaseLost, claim_run
from persistence.faults import is_passing

_LEASE_CHECK_SECONDS = 1

log = logging.getLogger(__name__)


async def drive(ports: Ports, engine: Engine, workspace_id: str, subject_id: str, job_id: str) -> None:
    """Safe to call again after any crash. Only a passing fault of the database escapes, to be retried."""
    while leased := await claim_run(ports, workspace_id, subject_id, job_id):
        with suppress(LeaseLost):
            await _work_through(leased, engine)
        if leased.run.job_id == job_id:
            return


async def _work_through(leased: LeasedRun, engine: Engine) -> None:
    try:
        while conversation := await leased.next_conversation():
            if not await _run_agent(leased, engine, conversation):
                return
    except Exception as error:
        await leased.abandon(_masked(error, leased))


async def _run_agent(leased: LeasedRun, engine: Engine, conversation: Conversation) -> bool:
    """False if the run went back to the queue. One agent's failure does not stop the others."""
    account = account_of(conversation.briefing.workspace, leased.run, conversation.agent_run)
    engine = _WhileLeased(Meter(leased.ports, account).around(engine), leased)
    try:
        conversation, error = await converse(engine, conversation, leased.take_turn, leased.ports.limits)
    except Exception as unexpected:
        await leased.stop_agent(
            conversation.agent_run.id, RunStatus.FAILED, _masked(unexpected, leased), Usage()
        )
        return True
    if isinstance(error, Unavailable):
        await leased.postpone(conversation.agent_run, str(error), error.usage, error.retry_after)
        return False
    if error:
        await leased.stop_agent(conversation.agent_run.id, status_after(error), str(error), error.usage)
    return True


class _WhileLeased:
    """Drops the model call once the run is cancelled or its deal is deleted, by whichever process."""

    def __init__(self, engine: Engine, leased: LeasedRun) -> None:
        self.name, self._engine, self._leased = engine.name, engine, leased

    async def reply(self, request: Request) -> Reply:
        call = asyncio.ensure_future(self._engine.reply(request))
        try:
            await asyncio.wait([call], timeout=_LEASE_CHECK_SECONDS)
            while not call.done():
                await self._leased.check_lease()
                await asyncio.wait([call], timeout=_LEASE_CHECK_SECONDS)
            return call.result()
        finally:
            if call.cancel():
                await asyncio.wait([call])

    async def close(self) -> None:
        """The engine is shared, and its owner closes it."""


def _masked(error: Exception, leased: LeasedRun) -> str:
    """Logs a fault of ours and returns what users are told. Anything else goes on up."""
    if isinstance(error, LeaseLost) or is_passing(error):
        raise error
    error_id = secrets.token_hex(8)
    log.error("Unexpected error %s in %s", error_id, leased.run.id, exc_info=error)
    return f"Unexpected error. Its id in the server's log is {error_id}."
