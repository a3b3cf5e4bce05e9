"""What we ask of DBOS's own tables. Its API reads them only on a connection of its own, a job at a time."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import msgspec
import sqlalchemy as sa

from domain.services.ports.jobs import Job
from persistence.engine.database import Database
from persistence.engine.prepared import Prepared

_TEXTS = ("workflow_uuid", "status", "name", "queue_name", "queue_partition_key", "executor_id", "owner_xid")
_MILLISECONDS = ("created_at", "started_at_epoch_ms", "delay_until_epoch_ms")
_WAITING, _RUNNING, _DELAYED = "ENQUEUED", "PENDING", "DELAYED"


@dataclass(frozen=True, slots=True)
class Depth:
    queue: str
    state: str  # waiting, running or delayed
    jobs: int
    oldest_seconds: float  # since the first of them was due


def _schema(dialect: str) -> str | None:
    return None if dialect == "sqlite" else "dbos"


@cache
def _jobs(dialect: str) -> sa.TableClause:
    return sa.table(
        "workflow_status",
        *(sa.column(name, sa.Text) for name in _TEXTS),
        *(sa.column(name, sa.BigInteger) for name in (*_MILLISECONDS, "completed_at")),
        sa.column("schedule_name", sa.Text),
        schema=_schema(dialect),
    )


def _has(jobs: sa.TableClause, status: str) -> sa.ColumnElement[bool]:
    """Spelled out in the SQL, or the planner would not use the index that is kept for each status."""
    return jobs.c.status == sa.literal_column(f"'{status}'")


@cache
def _claim(dialect: str) -> Prepared:
    jobs = _jobs(dialect)
    return Prepared(sa.select(jobs.c.owner_xid).where(jobs.c.workflow_uuid == sa.bindparam("id")))


async def is_held(database: Database, job_id: str, claim: str) -> bool:
    """A job gets a new claim each time that a worker takes it."""
    return any(held == claim for (held,) in await database.rows(_claim(database.dialect), {"id": job_id}))


def holders(connection: sa.Connection) -> set[str]:
    """The workers that have jobs in hand."""
    jobs = _jobs(connection.dialect.name)
    return set(connection.scalars(sa.select(jobs.c.executor_id).where(_has(jobs, _RUNNING)).distinct()))


def requeue(connection: sa.Connection, *, workers: Sequence[str] = (), claims: Sequence[str] = ()) -> int:
    """Returns these workers' jobs, and those under these claims, to the front of their queues."""
    jobs = _jobs(connection.dialect.name)
    lost = jobs.update().where(
        _has(jobs, _RUNNING), jobs.c.executor_id.in_(workers) | jobs.c.owner_xid.in_(claims)
    )
    return connection.execute(lost.values(status=_WAITING, owner_xid=None, started_at_epoch_ms=None)).rowcount


async def depths(database: Database) -> list[Depth]:
    jobs, now = _jobs(database.dialect), time.time()
    due = sa.func.min(sa.func.coalesce(jobs.c.delay_until_epoch_ms, jobs.c.created_at))
    counts = sa.select(jobs.c.queue_name, sa.func.count(), due).group_by(jobs.c.queue_name)
    in_flight = sa.text(f"status IN ('{_WAITING}', '{_RUNNING}')")  # as its index is defined
    states = {
        "waiting": (_has(jobs, _WAITING), in_flight),
        "running": (_has(jobs, _RUNNING),),
        "delayed": (_has(jobs, _DELAYED),),
    }
    return [
        Depth(queue, state, count, max(now - first / 1000, 0))
        for state, conditions in states.items()
        for queue, count, first in await database.rows(counts.where(*conditions))
    ]


async def finished_before(database: Database, epoch_seconds: float, most: int) -> list[str]:
    jobs = _jobs(database.dialect)
    old = sa.select(jobs.c.workflow_uuid).where(jobs.c.completed_at < int(epoch_seconds * 1000))
    return [id for (id,) in await database.rows(old.limit(most))]


def unfinished(connection: sa.Connection) -> list[Job]:
    """Oldest first, as they would have to be enqueued now. Those of a DBOS schedule come back by themselves."""
    dialect, now = connection.dialect.name, time.time()
    jobs = _jobs(dialect)
    inputs = sa.table(
        "workflow_input", sa.column("workflow_uuid"), sa.column("inputs"), schema=_schema(dialect)
    )
    statement = (
        sa.select(jobs, inputs.c.inputs)
        .join_from(jobs, inputs, jobs.c.workflow_uuid == inputs.c.workflow_uuid)
        .where(jobs.c.status.in_((_WAITING, _RUNNING, _DELAYED)), jobs.c.schedule_name.is_(None))
        .order_by(jobs.c.created_at, jobs.c.workflow_uuid)
    )
    return [
        Job(
            row.queue_name,
            row.name,
            row.workflow_uuid,
            tuple(msgspec.json.decode(row.inputs)["positionalArgs"]),
            row.queue_partition_key,
            max((row.delay_until_epoch_ms or 0) / 1000 - now, 0),
        )
        for row in connection.execute(statement)
    ]
