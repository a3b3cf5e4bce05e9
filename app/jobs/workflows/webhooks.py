"""One attempt at a webhook's delivery. If it fails, the transaction that records it enqueues the next."""

from functools import partial

from app.jobs.workflows import Queue, current, durable, wake_afterwards
from app.settings import Settings
from domain.services.webhooks.deliveries import WEBHOOK_QUEUE, WEBHOOK_WORKFLOW, attempt_delivery


def queues(settings: Settings) -> list[Queue]:
    return [Queue(WEBHOOK_QUEUE, worker_concurrency=32, partition_concurrency=4)]


@durable(WEBHOOK_WORKFLOW, longest_wait_seconds=60)
async def webhook_workflow(workspace_id: str, delivery_id: str, job_id: str) -> None:
    """The step's own retries are for the database's faults; the receiver's raise nothing."""
    from app.webhook_client import post

    ports, settings = current().ports, current().settings
    send = partial(post, allowed=ports.webhook_networks, seconds=settings.webhook_timeout_seconds)
    await attempt_delivery(ports, send, settings.webhook_retry_seconds, workspace_id, delivery_id, job_id)
    wake_afterwards(WEBHOOK_QUEUE)
