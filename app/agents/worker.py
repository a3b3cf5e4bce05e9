"""The worker, which runs the durable workflows."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from dbos import DBOS, DBOSConfig

from app.agents.meter import watch_budgets
from app.agents.workflows import Worker, install, wake
from app.wiring import Application
from persistence import jobs
from persistence.news import Commit


@asynccontextmanager
async def worker(app: Application) -> AsyncIterator[Worker]:
    working = Worker(app.settings, app.ports, app.engine())
    queues = install(working)
    DBOS(config=_config(app))
    DBOS.launch()
    for queue in queues:
        await DBOS.register_queue_async(
            queue.name,
            partition_concurrency=queue.partition_concurrency,
            worker_concurrency=queue.worker_concurrency,
            polling_interval_sec=queue.poll_seconds,
            on_conflict="always_update",
        )
    app.store.news.listeners.append(_on_commit)
    budgets = asyncio.create_task(watch_budgets(app.ports))
    try:
        yield working
    finally:
        budgets.cancel()
        app.store.news.listeners.remove(_on_commit)
        await asyncio.to_thread(DBOS.destroy)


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
        wake(queue)
