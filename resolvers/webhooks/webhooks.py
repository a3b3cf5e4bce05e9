"""Webhooks and their deliveries. Only admins reach these."""

from datetime import datetime

import strawberry

from domain.webhooks import webhooks
from domain.webhooks.webhooks import DeliveryStatus, WebhookEvent
from domain.workspaces import access
from persistence.queries.pages import Listing
from resolvers.core.base import Node, doc, object_type, resolver
from resolvers.core.connections import Connection, paged
from resolvers.core.context import Context, Info
from resolvers.core.nodes import finds


@object_type
class DeliveryAttempt:
    """One request to a webhook."""

    at: datetime = doc("When it began.")
    status_code: int | None = doc("The answer's HTTP status, or null if none came.")
    message: str = doc("The start of the answer, or why there was none.")
    milliseconds: int = doc("How long it took.")


@object_type
class WebhookDelivery(Node):
    """One message to one webhook. Its id is the `webhook-id` header."""

    webhook_id: strawberry.ID = doc("Where it goes.")
    deal_id: strawberry.ID | None = doc("The deal that it is about, if any.")
    event: WebhookEvent = doc("What it tells of.")
    payload: str = doc("The request's body, exactly as it is signed.")
    status: DeliveryStatus = doc("How it stands.")
    attempts: list[DeliveryAttempt] = doc("Oldest first.")
    created_at: datetime = doc("When the change happened.")
    next_attempt_at: datetime | None = doc("Set while it is pending.")

    @staticmethod
    def of(delivery: webhooks.Delivery) -> "WebhookDelivery":
        return WebhookDelivery(
            id=delivery.id,
            webhook_id=strawberry.ID(delivery.webhook_id),
            deal_id=strawberry.ID(delivery.deal_id) if delivery.deal_id else None,
            event=delivery.event,
            payload=delivery.payload,
            status=delivery.status,
            attempts=[
                DeliveryAttempt(
                    at=a.at, status_code=a.status_code, message=a.message, milliseconds=a.milliseconds
                )
                for a in delivery.attempts
            ],
            created_at=delivery.created_at,
            next_attempt_at=delivery.next_attempt_at,
        )


@object_type
class Webhook(Node):
    """A URL that is told of changes, in requests signed as Standard Webhooks describes."""

    url: str = doc("Where requests go.")
    description: str | None = doc("What it is for.")
    events: list[WebhookEvent] = doc("What it is told of.")
    enabled: bool = doc("While false, nothing is sent or kept for it.")
    created_at: datetime = doc("When it was set up.")

    @resolver
    async def deliveries(
        self, info: Info, status: DeliveryStatus | None = None, first: int = 20, after: str | None = None
    ) -> Connection[WebhookDelivery]:
        """The delivery log, newest first."""
        where = (("status", status),) if status else ()
        listing = Listing(webhooks.Delivery, by=("webhook_id",), descending=True, where=where)
        return await paged(info.context, listing, (self.id,), first, after, WebhookDelivery.of)

    @staticmethod
    def of(webhook: webhooks.Webhook) -> "Webhook":
        return Webhook(
            id=webhook.id,
            url=webhook.url,
            description=webhook.description,
            events=list(webhook.events),
            enabled=webhook.enabled,
            created_at=webhook.created_at,
        )


def visible_webhooks(context: Context) -> list[Webhook]:
    may_read = access.reads_webhooks(context.actor)
    return [Webhook.of(webhook) for webhook in context.config.webhooks.values() if may_read]


async def _webhook_by_id(context: Context, id: str) -> Webhook | None:
    return next((webhook for webhook in visible_webhooks(context) if webhook.id == id), None)


async def _delivery_by_id(context: Context, id: str) -> WebhookDelivery | None:
    delivery = await context.record(webhooks.Delivery, id) if visible_webhooks(context) else None
    return WebhookDelivery.of(delivery) if delivery else None


finds("webhook", _webhook_by_id)
finds("delivery", _delivery_by_id)
