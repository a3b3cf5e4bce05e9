"""The durable workflows. Each module here holds one, and a `queues(settings)` that declares where it runs."""

import importlib
import pkgutil
from contextlib import suppress
from dataclasses import dataclass

from dbos import DBOS

from app.agents.engine import Engine
from app.settings import Settings
from domain.services.ports import Ports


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
    engine: Engine


_current: Worker | None = None  # DBOS allows one per process, and calls workflows by name


def current() -> Worker:
    assert _current, "no worker is running"
    return _current


def install(worker: Worker) -> list[Queue]:
    """Registers every workflow to be run by `worker`, and returns their queues."""
    global _current
    _current = worker
    modules = [importlib.import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__)]
    return [queue for module in modules for queue in module.queues(worker.settings)]


def wake(queue: str) -> None:
    """Spares the queue's next job the wait for a poll."""
    with suppress(Exception):  # it is shutting down
        DBOS.wake_queue(queue)
