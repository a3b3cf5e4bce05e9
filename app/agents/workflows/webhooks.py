"""One attempt at a webhook's delivery. If it fails, the transaction that records it enqueues the next."""

import asyncio
from functools import partial

from dbos import DBOS

from app.agents.workflows import Queue, current, wake
from app.settings import Settings
from domain.services.deliveries import WEBHOOK_QUEUE, WEBHOOK_WORKFLOW, attempt_delivery


def queues(settings: Settings) -> list[Queue]:
    return [Queue(WEBHOOK_QUEUE, worker_concurrency=32, partition_concurrency=4)]


@DBOS.workflow(name=WEBHOOK_WORKFLOW)
async def webhook_workflow(workspace_id: str, delivery_id: str, job_id: str) -> None:
    await _attempt_step(workspace_id, delivery_id, job_id)
    if task := asyncio.current_task():
        task.add_done_callback(lambda _: wake(WEBHOOK_QUEUE))


@DBOS.step(name="attempt", retries_allowed=True, max_attempts=100, max_interval_seconds=60)
async def _attempt_step(workspace_id: str, delivery_id: str, job_id: str) -> None:
    """The step's own retries are for the database's faults; the receiver's raise nothing."""
    from app.webhook_client import post

    ports, settings = current().ports, current().settings
    send = partial(post, allowed=ports.webhook_networks, seconds=settings.webhook_timeout_seconds)
    await attempt_delivery(ports, send, settings.webhook_retry_seconds, workspace_id, delivery_id, job_id)
