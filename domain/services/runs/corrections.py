"""Having a deal's agents go over it again, once something that they relied on has changed."""

from dataclasses import replace

from domain.deals.deals import DealState
from domain.runs import manual_runs
from domain.runs.runs import Run, RunStatus
from domain.services.ports.store import Transaction
from domain.services.runs.queueing import end_run, hand_over, request_run, unfinished_runs
from domain.services.runs.runs import close_agent_run


async def request_correction(
    tx: Transaction, state: DealState, what_changed: str, *, background: bool = False
) -> None:
    playbook = tx.config.playbooks[state.deal.playbook_id]
    if cause := manual_runs.correction(playbook, state, what_changed, background=background):
        await request_run(tx, cause, playbook.id, deal_id=state.deal.id)


async def restart_run(tx: Transaction, deal_id: str, why: str) -> None:
    """Cancels the deal's run if one is under way, so that it writes nothing more, and queues its work again."""
    for run in await tx.runs.find(deal_id=deal_id, status=RunStatus.RUNNING):
        await start_afresh(tx, run, why)


async def start_afresh(tx: Transaction, run: Run, why: str) -> None:
    await stop_run(tx, run, why)
    for cause in run.causes:
        await request_run(tx, cause, run.playbook_id, deal_id=run.deal_id, user_id=run.user_id)


async def stop_run(tx: Transaction, run: Run, why: str) -> Run:
    """Cancels an unfinished run. Its agents keep their cursors, so they miss no event."""
    for agent_run in await tx.agent_runs.find(run_id=run.id, status=RunStatus.RUNNING):
        close_agent_run(tx, run, replace(agent_run, status=RunStatus.CANCELLED, error=why))
    if run.status is RunStatus.RUNNING:
        hand_over(tx, run, await unfinished_runs(tx, run.subject_id))
    return end_run(tx, run, RunStatus.CANCELLED, why)
