"""Sending to webhooks. A delivery is stored with the change that causes it, and each attempt is a job."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from domain.runs.runs import Run
from domain.services.ports import Ports
from domain.services.ports.jobs import Job
from domain.services.ports.store import Transaction, Writes
from domain.webhooks import notices
from domain.webhooks.webhooks import Attempt, Delivery, DeliveryStatus, Webhook, WebhookEvent, after_attempt

WEBHOOK_QUEUE = "webhooks"
WEBHOOK_WORKFLOW = "webhook"


async def queue_deliveries(tx: Transaction, writes: Writes) -> None:
    """Queues a delivery of each change to every webhook that asked for its kind."""
    webhooks = [webhook for webhook in tx.config.webhooks.values() if webhook.enabled]
    if not webhooks:
        return
    changes, wanted = writes.changes, {event for webhook in webhooks for event in webhook.events}
    heard = [(change, event) for change in changes if (event := notices.event_of(change)) and event in wanted]
    if not heard:
        return
    deals = {deal.id: deal for deal in await tx.deals.find(id=list({c.deal_id or "" for c, _ in heard}))}
    for change, event in heard:
        run = await tx.get(Run, change.run_id or "") if event is WebhookEvent.RUN_FINISHED else None
        data = notices.data_of(change, deals.get(change.deal_id or ""), run)
        for webhook in webhooks:
            if event in webhook.events:
                start(tx, webhook, event, data, change.deal_id)


def start(
    tx: Transaction, webhook: Webhook, event: WebhookEvent, data: dict[str, Any], deal_id: str | None = None
) -> Delivery:
    payload = notices.payload(event, tx.now, tx.config.workspace.id, data)
    return schedule(tx, Delivery(tx.new_id("delivery"), webhook.id, deal_id, event, payload, tx.now), tx.now)


def schedule(tx: Transaction, delivery: Delivery, at: datetime) -> Delivery:
    job_id = tx.new_id("job")
    delivery = replace(delivery, status=DeliveryStatus.PENDING, job_id=job_id, next_attempt_at=at)
    tx.save(delivery)
    tx.enqueue(
        Job(
            WEBHOOK_QUEUE,
            WEBHOOK_WORKFLOW,
            id=job_id,
            arguments=(tx.config.workspace.id, delivery.id, job_id),
            partition=delivery.webhook_id,  # so that a slow receiver holds up no other
            delay_seconds=(at - tx.now).total_seconds(),
        )
    )
    return delivery


async def attempt_delivery(ports: Ports, workspace_id: str, delivery_id: str, job_id: str) -> None:
    """Makes one attempt. After a crash between the request and its record, it sends the same id again."""
    async with ports.store.read(workspace_id) as reader:
        delivery = await reader.get(Delivery, delivery_id)
    if delivery is None or delivery.job_id != job_id or delivery.webhook_id not in reader.config.webhooks:
        return
    webhook = reader.config.webhooks[delivery.webhook_id]
    if webhook.enabled or delivery.event is WebhookEvent.TEST:
        attempt, waits = await ports.webhooks.post(webhook, delivery), ports.webhooks.retry_seconds
    else:
        attempt, waits = Attempt(reader.now, None, "Not sent, as the webhook is disabled."), ()
    async with ports.store.system_write(workspace_id, delivery.deal_id or delivery.id) as tx:
        delivery = await tx.get(Delivery, delivery_id)
        if delivery and delivery.job_id == job_id:
            delivery = after_attempt(delivery, attempt, waits, tx.now)
            tx.save(delivery)
            if delivery.next_attempt_at:
                schedule(tx, delivery, delivery.next_attempt_at)
