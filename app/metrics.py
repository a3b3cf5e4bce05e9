"""Prometheus metrics. Their labels hold ids at most."""

import time

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from app.engines.protocol import (
    AccountFault,
    AgentSkipped,
    EngineError,
    EngineFailed,
    EngineRequest,
    EngineUnavailable,
    OverBudget,
    Replier,
)
from app.wiring import Application
from domain.runs.runs import Reply
from domain.workspaces.budget import NANOS
from persistence.budget_store import budget_day
from persistence.engine.faults import is_transient
from persistence.jobs.internals import queue_depths

_registry = CollectorRegistry()
ProcessCollector(registry=_registry)

request_seconds = Histogram(
    "dealwright_request_seconds",
    "From an HTTP request's arrival to the start of its response.",
    ["status"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
    registry=_registry,
)
_reply_seconds = Histogram(
    "dealwright_model_reply_seconds",
    "An agent's wait for one reply, quick retries included.",
    ["outcome"],
    buckets=(0.1, 1, 2.5, 5, 10, 20, 40, 80, 160, 600),
    registry=_registry,
)
job_faults = Counter("dealwright_job_faults", "Attempts at a job that failed.", ["job"], registry=_registry)
_database_up = Gauge("dealwright_database_up", "Whether this scrape could read it.", registry=_registry)
_jobs = Gauge("dealwright_queue_jobs", "Jobs of all workers.", ["queue", "state"], registry=_registry)
_age = Gauge(
    "dealwright_queue_age_seconds",
    "How long the oldest waiting job has waited.",
    ["queue"],
    registry=_registry,
)
_spent = Gauge(
    "dealwright_spent_today_usd", "Model spending in the workspace's day.", ["workspace"], registry=_registry
)

_OUTCOMES = {
    EngineUnavailable: "unavailable",
    OverBudget: "over_budget",
    AccountFault: "account_fault",
    EngineFailed: "failed",
    AgentSkipped: "skipped",
}


class TimedEngine:
    def __init__(self, engine: Replier) -> None:
        self.info, self._engine = engine.info, engine

    async def reply(self, request: EngineRequest) -> Reply:
        started, outcome = time.monotonic(), "dropped"
        try:
            reply = await self._engine.reply(request)
            outcome = "ok"
            return reply
        except EngineError as error:
            outcome = _OUTCOMES.get(type(error), "failed")
            raise
        finally:
            _reply_seconds.labels(outcome).observe(time.monotonic() - started)


async def scrape(app: Application) -> bytes:
    try:
        await _read_database(app)
        _database_up.set(1)
    except Exception as error:
        if not is_transient(error):
            raise
        _database_up.set(0)
    return generate_latest(_registry)


async def _read_database(app: Application) -> None:
    database, now = app.store.database, app.ports.store.now()
    depths = await queue_depths(database)
    for id in await app.store.workspace_ids():
        today = (await app.store.config(id)).workspace.day_of(now)
        _spent.labels(id).set((await budget_day(database, id, today)).spent / NANOS)
    _jobs.clear()
    _age.clear()
    for depth in depths:
        _jobs.labels(depth.queue, depth.state).set(depth.jobs)
        if depth.state == "waiting":
            _age.labels(depth.queue).set(depth.oldest_seconds)
