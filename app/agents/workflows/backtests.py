"""Working through a backtest. It has a queue of its own, so it never takes a live run's slot."""

from dbos import DBOS

from app.agents.replayer import drive_backtest
from app.agents.workflows import Queue, current
from app.settings import Settings
from domain.services.backtests import BACKTEST_QUEUE, BACKTEST_WORKFLOW
from domain.services.replays import Replaying


def queues(settings: Settings) -> list[Queue]:
    return [Queue(BACKTEST_QUEUE, 2, partition_concurrency=1)]


@DBOS.workflow(name=BACKTEST_WORKFLOW, max_recovery_attempts=1_000)
async def backtest_workflow(workspace_id: str, backtest_id: str) -> None:
    await _replay_step(workspace_id, backtest_id)


@DBOS.step(
    name="replay", preemptible=True, retries_allowed=True, max_attempts=10_000, max_interval_seconds=10
)
async def _replay_step(workspace_id: str, backtest_id: str) -> None:
    worker = current()
    await drive_backtest(Replaying(worker.ports, workspace_id, backtest_id), worker.engine)
