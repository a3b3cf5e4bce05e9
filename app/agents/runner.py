"""Driving one run from its claim to its end."""

from contextlib import suppress

from app.agents.engine import Engine, Unavailable
from app.agents.loop import converse, status_after
from app.agents.meter import Meter
from app.agents.supervision import WhileWanted, masked
from domain.budget import account_of
from domain.conversation import Conversation
from domain.runs import RunStatus, Usage
from domain.services.ports import Ports
from domain.services.runs import LeasedRun, LeaseLost, claim_run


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
        await leased.abandon(masked(error, leased.run.id))


async def _run_agent(leased: LeasedRun, engine: Engine, conversation: Conversation) -> bool:
    """False if the run went back to the queue. One agent's failure does not stop the others."""
    account = account_of(conversation.briefing.workspace, leased.run, conversation.agent_run)
    engine = WhileWanted(Meter(leased.ports, account).around(engine), leased.check_lease)
    try:
        conversation, error = await converse(engine, conversation, leased.take_turn, leased.ports.limits)
    except Exception as unexpected:
        await leased.stop_agent(
            conversation.agent_run.id, RunStatus.FAILED, masked(unexpected, leased.run.id), Usage()
        )
        return True
    if isinstance(error, Unavailable):
        await leased.postpone(conversation.agent_run, str(error), error.usage, error.retry_after)
        return False
    if error:
        await leased.stop_agent(conversation.agent_run.id, status_after(error), str(error), error.usage)
    return True
