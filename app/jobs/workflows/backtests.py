"""Working through a backtest. It has a queue of its own, so it never takes a live run's slot."""

from app.jobs.backtest_driver import drive_backtest
from app.jobs.workflow import JobContext, Workflow
from domain.services.backtests.backtests import BACKTEST_QUEUE, BACKTEST_WORKFLOW
from domain.services.backtests.failed_jobs import give_up_backtest, reopen_backtest
from domain.services.backtests.replays import BacktestProgress
from persistence.jobs.queues import Queue


async def _run(context: JobContext, workspace_id: str, backtest_id: str) -> None:
    await drive_backtest(BacktestProgress(context.ports, workspace_id, backtest_id), context.engine)


async def _give_up(context: JobContext, cause: str, workspace_id: str, backtest_id: str) -> None:
    await give_up_backtest(context.ports, workspace_id, backtest_id, cause)


QUEUE = Queue(BACKTEST_QUEUE, worker_concurrency=2, partition_concurrency=1)
BACKTEST = Workflow(BACKTEST_WORKFLOW, _run, _give_up, reopen_backtest)
