"""The worker, which runs the durable workflows."""

import asyncio
import logging
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial

from dbos import DBOS, DBOSConfig

from app.engines.meter import watch_budgets
from app.jobs.leases import LeaseWatch
from app.jobs.workflows import Worker, install, queues_of, retention, wake
from app.metrics import TimedEngine
from app.wiring import Application
from persistence.engine.database import Database, connection_name
from persistence.engine.notifier import Commit
from persistence.jobs import client
from persistence.jobs.heartbeat import WorkerHeartbeat

log = logging.getLogger(__name__)


@asynccontextmanager
async def worker(app: Application) -> AsyncIterator[Worker]:
    """When its block ends, jobs in hand get time to finish. After an exception they go back to their queues."""
    database, engine, queues = app.store.database, TimedEngine(app.engine()), queues_of(app.settings)
    wake_all = partial(_on_commit, Commit("", tuple(queue.name for queue in queues)))
    with WorkerHeartbeat(database, wake_all) as heartbeat:
        working = Worker(app.settings, app.ports, engine, database, heartbeat, LeaseWatch(app.ports))
        install(working)
        DBOS(config=_config(database))
        watching = [asyncio.create_task(w) for w in (watch_budgets(app.ports), working.leases.keep_looking())]
        app.store.notifier.listeners.append(_on_commit)
        drain_seconds = 0.0
        try:
            DBOS.launch()
            for queue in queues:
                await DBOS.register_queue_async(
                    queue.name,
                    partition_concurrency=queue.partition_concurrency,
                    worker_concurrency=queue.worker_concurrency,
                    polling_interval_sec=queue.poll_seconds,
                    on_conflict="always_update",
                )
            await retention.schedule()
            yield working
            drain_seconds = app.settings.drain_seconds
        finally:
            app.store.notifier.listeners.remove(_on_commit)
            await _stop(working.tasks, drain_seconds)
            for task in watching:
                task.cancel()


async def _stop(tasks: set[asyncio.Task[None]], drain_seconds: float) -> None:
    loop = asyncio.get_running_loop()
    # DBOS takes no more jobs from here on, and keeps its connections until those in hand have ended.
    destroy = partial(DBOS.destroy, workflow_completion_timeout_sec=int(drain_seconds) + 10 if tasks else 0)
    threads = ThreadPoolExecutor()
    destroyed = loop.run_in_executor(threads, destroy)
    try:
        if tasks and drain_seconds:
            log.info("Waiting up to %g seconds for %d jobs", drain_seconds, len(tasks))
            await asyncio.wait(tasks, timeout=drain_seconds)
    finally:
        logging.getLogger("dbos").setLevel(logging.ERROR)  # it would warn of each job that is cancelled
        while tasks or not destroyed.done():
            for task in tasks:
                if not task.cancelling():
                    task.cancel()
            await asyncio.wait([destroyed, *tasks], timeout=0.1)
        loop.set_default_executor(threads)  # DBOS had put its own there, and has shut it down


def _config(database: Database) -> DBOSConfig:
    return {
        "name": client.APPLICATION,
        "system_database_url": database.plain_url,
        "application_version": client.WORKFLOW_VERSION,
        "executor_id": database.process_id,
        "serializer": client.serializer(),
        "run_migrations": False,
        "enable_otlp": False,
        "log_level": "WARNING",
        "max_executor_threads": 4 if database.is_sqlite else 8,
        "sys_db_pool_size": 10,
        "db_engine_kwargs": {"connect_args": {"application_name": connection_name(database.process_id)}},
    }


def _on_commit(commit: Commit) -> None:
    for queue in commit.queues:
        wake(queue)
