"""Working through a backtest. It has a queue of its own, so it never takes a live run's slot."""

from app.jobs.backtest_driver import drive_backtest
from app.jobs.workflows import Queue, current, durable
from app.settings import Settings
from domain.services.backtests.backtests import BACKTEST_QUEUE, BACKTEST_WORKFLOW
from domain.services.backtests.replays import BacktestProgress


def queues(settings: Settings) -> list[Queue]:
    return [Queue(BACKTEST_QUEUE, 2, partition_concurrency=1)]


@durable(BACKTEST_WORKFLOW)
async def backtest_workflow(workspace_id: str, backtest_id: str) -> None:
    worker = current()
    await drive_backtest(BacktestProgress(worker.ports, workspace_id, backtest_id), worker.engine)
