"""Setting up webhooks. All of it is for admins."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from domain.common.errors import Conflict, LimitExceeded, found
from domain.services.ports import Ports
from domain.services.webhooks import deliveries
from domain.webhooks.webhooks import ALL_EVENTS, MOST_WEBHOOKS, Delivery, Webhook, WebhookEvent, revised
from domain.workspaces import access
from domain.workspaces.users import Actor


async def create_webhook(
    ports: Ports, actor: Actor, url: str, events: Sequence[WebhookEvent] | None, description: str | None
) -> Webhook:
    access.require_admin(actor)
    async with ports.store.write(actor.workspace_id) as tx:
        if len(tx.config.webhooks) >= MOST_WEBHOOKS:
            raise LimitExceeded(f"A workspace has at most {MOST_WEBHOOKS} webhooks.")
        webhook = Webhook(tx.new_id("webhook"), url, _new_secret(ports), ALL_EVENTS, tx.now)
        webhook = revised(
            webhook, {"url": url, "events": events, "description": description}, ports.webhook_networks
        )
        tx.save(webhook)
    return webhook


async def update_webhook(
    ports: Ports, actor: Actor, id: str, changes: Mapping[str, Any], rotate_secret: bool
) -> Webhook:
    access.require_admin(actor)
    async with ports.store.write(actor.workspace_id) as tx:
        webhook = revised(found(tx.config.webhooks.get(id), "webhook", "id"), changes, ports.webhook_networks)
        if rotate_secret:
            webhook = replace(webhook, secret=_new_secret(ports))
        tx.save(webhook)
    return webhook


async def delete_webhook(ports: Ports, actor: Actor, id: str) -> None:
    access.require_admin(actor)
    async with ports.store.write(actor.workspace_id) as tx:
        tx.delete(found(tx.config.webhooks.get(id), "webhook", "id"))


async def send_test(ports: Ports, actor: Actor, id: str) -> Delivery:
    access.require_admin(actor)
    async with ports.store.write(actor.workspace_id, id) as tx:
        webhook = found(tx.config.webhooks.get(id), "webhook", "id")
        return deliveries.start(tx, webhook, WebhookEvent.TEST, {"webhookId": id})


async def redeliver(ports: Ports, actor: Actor, delivery_id: str) -> Delivery:
    """Now, in place of any retry that is waiting."""
    access.require_admin(actor)
    async with ports.store.write(actor.workspace_id) as tx:
        delivery = found(await tx.get(Delivery, delivery_id), "delivery", "id")
        if not tx.config.webhooks[delivery.webhook_id].enabled:
            raise Conflict("Its webhook is disabled. Enable it first.", "id")
        return deliveries.schedule(tx, delivery, tx.now)


def _new_secret(ports: Ports) -> str:
    return "whsec_" + base64.b64encode(ports.new_secret().encode()).decode()
