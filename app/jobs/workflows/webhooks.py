"""One attempt at a webhook's delivery. If it fails, the transaction that records it enqueues the next."""

from app.jobs.workflows import Queue, current, durable, wake_afterwards
from app.settings import Settings
from domain.services.webhooks.deliveries import WEBHOOK_QUEUE, WEBHOOK_WORKFLOW, attempt_delivery


def queues(settings: Settings) -> list[Queue]:
    return [Queue(WEBHOOK_QUEUE, worker_concurrency=32, partition_concurrency=4)]


@durable(WEBHOOK_WORKFLOW, longest_wait_seconds=60)
async def webhook_workflow(workspace_id: str, delivery_id: str, job_id: str) -> None:
    """The step's own retries are for the database's faults; the receiver's raise nothing."""
    await attempt_delivery(current().ports, workspace_id, delivery_id, job_id)
    wake_afterwards(WEBHOOK_QUEUE)
