"""The reads of DBOS's own table of jobs, for what its public API cannot do. Each gives its reason.

Nothing else depends on DBOS's internals, so check this file when upgrading it.
"""

import time
from dataclasses import dataclass
from functools import cache

import sqlalchemy as sa

from persistence.engine.database import Database
from persistence.engine.prepared import Prepared


@dataclass(frozen=True, slots=True)
class QueueDepth:
    queue: str
    state: str  # waiting, running, delayed or failed
    jobs: int
    oldest_seconds: float  # since the first of them was due


async def is_held(database: Database, job_id: str) -> bool:
    """Says whether the job is in this process's hands.

    This is asked inside a write transaction. DBOS's API would answer on one of DBOS's few threads, and on
    SQLite all of them may be waiting for that very transaction to end.
    """
    rows = await database.rows(_state_and_worker(database.dialect), {"id": job_id})
    return [tuple(row) for row in rows] == [("PENDING", database.process_id)]


def busy_workers(connection: sa.Connection) -> set[str]:
    """Finds the workers that have jobs in hand.

    Every worker asks this each second, and DBOS's API could only list all the running jobs.
    """
    jobs = _jobs(connection.dialect.name)
    return set(connection.scalars(sa.select(jobs.c.executor_id).where(_RUNNING).distinct()))


async def queue_depths(database: Database) -> list[QueueDepth]:
    """Counts each queue's jobs by their state.

    DBOS's API cannot count, and listing every waiting job and timer would be too much for each scrape.
    """
    jobs, now = _jobs(database.dialect), time.time()
    due = sa.func.min(sa.func.coalesce(jobs.c.delay_until_epoch_ms, jobs.c.created_at))
    counts = sa.select(jobs.c.queue_name, sa.func.count(), due).group_by(jobs.c.queue_name)
    states = {"waiting": _WAITING, "running": _RUNNING, "delayed": _DELAYED, "failed": _FAILED}
    return [
        QueueDepth(queue, state, count, max(now - first / 1000, 0))
        for state, condition in states.items()
        for queue, count, first in await database.rows(counts.where(condition))
    ]


# Each is spelled as DBOS defines its partial index, or the planner would not use that index.
_WAITING = sa.text("status = 'ENQUEUED' AND status IN ('ENQUEUED', 'PENDING')")
_RUNNING = sa.text("status = 'PENDING'")
_DELAYED = sa.text("status = 'DELAYED'")
_FAILED = sa.text("status IN ('ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED')")


@cache
def _jobs(dialect: str) -> sa.TableClause:
    return sa.table(
        "workflow_status",
        *(sa.column(name, sa.Text) for name in ("workflow_uuid", "status", "queue_name", "executor_id")),
        *(sa.column(name, sa.BigInteger) for name in ("created_at", "delay_until_epoch_ms")),
        schema=None if dialect == "sqlite" else "dbos",
    )


@cache
def _state_and_worker(dialect: str) -> Prepared:
    jobs = _jobs(dialect)
    statement = sa.select(jobs.c.status, jobs.c.executor_id)
    return Prepared(statement.where(jobs.c.workflow_uuid == sa.bindparam("id")))
