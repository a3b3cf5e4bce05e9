"""The durable workflows, and the worker that runs them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from dbos import DBOS, DBOSConfig

from app.agents.engine import Engine
from app.agents.runner import drive
from app.wiring import Application, make_engine
from domain.services.ports import RUN_QUEUE, Ports
from domain.services.queueing import RUN_WORKFLOW
from persistence import jobs
from persistence.news import Commit

_POLL_SECONDS = 0.25  # for jobs from processes that cannot wake this one


@dataclass(frozen=True, slots=True)
class Worker:
    ports: Ports
    engine: Engine


_current: Worker | None = None  # DBOS allows one per process, and calls workflows by name


def current() -> Worker:
    assert _current, "no worker is running"
    return _current


@DBOS.workflow(name=RUN_WORKFLOW, max_recovery_attempts=1_000)
async def run_workflow(workspace_id: str, subject_id: str, run_id: str) -> None:
    """One step, because a run keeps its own progress: each turn commits with its writes. So the engine's
    records hold no customer text, and no later release has to replay an older order of steps."""
    await _drive_step(workspace_id, subject_id, run_id)
    if task := asyncio.current_task():
        task.add_done_callback(lambda _: _wake(RUN_QUEUE))  # its subject's next run need not wait for a poll


@DBOS.step(name="drive", preemptible=True, retries_allowed=True, max_attempts=10_000, max_interval_seconds=10)
async def _drive_step(workspace_id: str, subject_id: str, run_id: str) -> None:
    worker = current()
    await drive(worker.ports, worker.engine, workspace_id, subject_id, run_id)


@asynccontextmanager
async def worker(app: Application) -> AsyncIterator[Worker]:
    global _current
    _current = Worker(app.ports, make_engine(app.settings))
    DBOS(config=_config(app))
    DBOS.launch()
    await DBOS.register_queue_async(
        RUN_QUEUE,
        partition_concurrency=1,
        worker_concurrency=app.settings.run_concurrency,
        polling_interval_sec=_POLL_SECONDS,
        on_conflict="always_update",
    )
    app.store.news.listeners.append(_on_commit)
    try:
        yield _current
    finally:
        app.store.news.listeners.remove(_on_commit)
        await asyncio.to_thread(DBOS.destroy)
        await _current.engine.close()


def _config(app: Application) -> DBOSConfig:
    database = app.store.database
    return {
        "name": jobs.APPLICATION,
        "system_database_url": database.plain_url,
        "application_version": jobs.WORKFLOW_VERSION,
        "executor_id": "local",
        "serializer": jobs.serializer(),
        "run_migrations": False,
        "enable_otlp": False,
        "log_level": "WARNING",
        "max_executor_threads": 4 if database.is_sqlite else 8,
        "sys_db_pool_size": 10,
    }


def _on_commit(commit: Commit) -> None:
    for queue in commit.queues:
        _wake(queue)


def _wake(queue: str) -> None:
    with suppress(Exception):  # it is shutting down
        DBOS.wake_queue(queue)
