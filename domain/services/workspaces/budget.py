"""Reserving from the daily budget, and waking what waits for it."""

from domain.runs.runs import RunStatus
from domain.services.backtests.backtests import enqueue_backtest
from domain.services.ports import Ports
from domain.services.ports.store import WORKSPACE, Transaction
from domain.services.runs.queueing import enqueue
from domain.workspaces import budget
from domain.workspaces.budget import BudgetStop, BudgetWait, ChargeTarget, Reservation

_UNFINISHED = (RunStatus.QUEUED, RunStatus.RUNNING)


async def reserve(ports: Ports, target: ChargeTarget, amount: int) -> Reservation | BudgetWait:
    """Sets an amount of today's budget aside for a model call, or says why the call must wait."""
    workspace, now = target.workspace, ports.store.now()
    reservation = Reservation(target, workspace.day_of(now), amount, now)
    allowed = budget.spending_limit(workspace, ports.limits)
    full = await ports.budgets.reserve(reservation, allowed)
    if full is None:
        return reservation
    async with ports.store.system_write(workspace.id, budget.SUBJECT) as tx:
        tx.save(BudgetStop(reservation.day, allowed.total))
    return budget.wait_for(reservation, full, allowed)


async def wake_where_raised(ports: Ports) -> None:
    """Wakes the work that waits for budget in each workspace whose budget has since grown.

    Such work has a job for the next day, and this gives it one for now. The budget may have grown by the
    workspace's setting or by the server's.
    """
    for workspace_id, stop in await ports.budgets.stops():
        workspace = (await ports.store.config(workspace_id)).workspace
        raised = budget.spending_limit(workspace, ports.limits).total > stop.allowed
        if not raised and stop.day >= workspace.day_of(ports.store.now()):
            continue
        async with ports.store.system_write(workspace_id, WORKSPACE) as tx:
            if not await tx.budget_stops.find(day=stop.day):
                continue  # another worker was first
            tx.delete(stop)
            if raised:
                await wake_waiting_work(tx)


async def wake_waiting_work(tx: Transaction) -> None:
    """Gives a job for now to each run and backtest that waits. The transaction must lock the workspace."""
    # A running one may have been refused a moment ago. A job that finds nothing to do just ends.
    for run in await tx.runs.find(status=_UNFINISHED):
        if run.attempt or run.status is RunStatus.RUNNING:
            enqueue(tx, run)
    for backtest in await tx.backtests.find(status=_UNFINISHED):
        enqueue_backtest(tx, backtest)
