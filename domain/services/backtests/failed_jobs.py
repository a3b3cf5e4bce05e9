"""What becomes of a backtest when its job is given up, and when an operator retries that job."""

from dataclasses import replace

from domain.backtests.backtests import Backtest
from domain.runs.runs import RunStatus
from domain.services.backtests.replays import BacktestProgress
from domain.services.ports import Ports


async def give_up_backtest(ports: Ports, workspace_id: str, backtest_id: str, cause: str) -> None:
    """Fails the backtest and cancels the replays that are left. Those that have ended keep their results."""
    await BacktestProgress(ports, workspace_id, backtest_id).abandon(cause)


async def reopen_backtest(ports: Ports, workspace_id: str, backtest_id: str) -> None:
    """Makes a failed backtest wait again, with the replays that it had left, for the job that is retried."""
    async with ports.store.system_write(workspace_id, backtest_id) as tx:
        backtest = await tx.get(Backtest, backtest_id)
        if backtest and backtest.status is RunStatus.FAILED:
            left = await tx.replays.find(backtest_id=backtest_id, status=RunStatus.CANCELLED)
            tx.save(replace(backtest, status=RunStatus.QUEUED, note=None, finished_at=None))
            tx.save(*(replace(replay, status=RunStatus.QUEUED) for replay in left))
