"""The durable workflows. Each module here holds one, and a `queues(settings)` that declares where it runs."""

import asyncio
import importlib
import logging
import pkgutil
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from dbos import DBOS
from dbos._context import current_owner_xid

from app import logs, metrics
from app.engines.protocol import Replier
from app.jobs.leases import LeaseWatch
from app.settings import Settings
from domain.services.ports import Ports
from persistence.engine.database import Database
from persistence.engine.faults import outage_message, summary
from persistence.jobs import job_records
from persistence.jobs.heartbeat import WorkerHeartbeat

Work = Callable[..., Coroutine[Any, Any, None]]

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Queue:
    name: str
    worker_concurrency: int
    partition_concurrency: int | None = None  # set it if, and only if, its jobs name a partition
    poll_seconds: float = 1  # for delayed jobs, and for jobs from processes that cannot wake this one


@dataclass(frozen=True, slots=True)
class Worker:
    settings: Settings
    ports: Ports
    engine: Replier
    database: Database
    heartbeat: WorkerHeartbeat
    leases: LeaseWatch
    tasks: set[asyncio.Task[None]] = field(default_factory=set)  # one for each job in hand


class JobFault(Exception):
    """Stands in for the real error, whose message may hold customer text: DBOS stores what a step raises."""


_current: Worker | None = None  # DBOS allows one per process, and calls workflows by name


def current() -> Worker:
    assert _current, "no worker is running"
    return _current


def install(worker: Worker) -> None:
    global _current
    _current = worker


def queues_of(settings: Settings) -> list[Queue]:
    """Also registers every workflow, by importing it."""
    modules = [importlib.import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__)]
    return [queue for module in modules for queue in module.queues(settings)]


def durable(name: str, longest_wait_seconds: float = 10) -> Callable[[Work], Work]:
    """Makes a workflow of work that is safe to run again. It is one step, retried until it succeeds, so DBOS
    holds none of its progress and no later release has to replay an older order of steps."""

    def register(work: Work) -> Work:
        @DBOS.step(
            name=f"{name}-step",
            retries_allowed=True,
            max_attempts=100_000,
            max_interval_seconds=longest_wait_seconds,
        )
        async def step(*ids: Any) -> None:
            try:
                is_retry = DBOS.step_status and DBOS.step_status.current_attempt
                if not is_retry or await holds_job():
                    await work(*ids)
                return
            except Exception as error:
                fault, cause = summary(error), outage_message(error)
                log.warning(
                    "A job failed with %s. %s", fault, cause or "It will be retried.", exc_info=not cause
                )
                metrics.job_faults.labels(name).inc()
            raise JobFault(fault)

        @DBOS.workflow(name=name, max_recovery_attempts=1_000)
        async def workflow(*ids: Any) -> None:
            _track(current(), *_this_job())
            await step(*ids)

        return workflow

    return register


async def holds_job() -> bool:
    """False once the calling job has been given to another worker, as after a pause."""
    return await job_records.is_held(current().database, *_this_job())


def _this_job() -> tuple[str, str]:
    """Its id, and this worker's claim on it."""
    job_id = DBOS.workflow_id or ""
    return job_id, current_owner_xid(job_id) or ""


def _track(worker: Worker, job_id: str, claim: str) -> None:
    def ended(task: asyncio.Task[None]) -> None:
        worker.tasks.discard(task)
        # If DBOS could not record the end, as on a full disk, the job would block its partition for good.
        if not task.cancelled() and task.exception():
            worker.heartbeat.stranded.add(claim)

    logs.job_id.set(job_id)
    if task := asyncio.current_task():
        worker.tasks.add(task)
        task.add_done_callback(ended)


def wake_afterwards(queue: str) -> None:
    """For the job that waits for the calling one's slot or partition."""
    if task := asyncio.current_task():
        task.add_done_callback(lambda _: wake(queue))


def wake(queue: str) -> None:
    """Spares the queue's next job the wait for a poll."""
    with suppress(Exception):  # it is shutting down
        DBOS.wake_queue(queue)
