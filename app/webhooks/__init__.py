"""Sending webhooks over HTTP."""

from dataclasses import dataclass

from domain.webhooks.addresses import Network
from domain.webhooks.webhooks import Attempt, Delivery, Webhook


@dataclass(frozen=True, slots=True)
class HttpWebhookSender:
    """Implements the WebhookSender port."""

    allowed_networks: tuple[Network, ...]
    retry_seconds: tuple[float, ...]
    timeout_seconds: float

    async def post(self, webhook: Webhook, delivery: Delivery) -> Attempt:
        from app.webhooks.client import post  # the HTTP client is slow to import

        return await post(webhook, delivery, allowed=self.allowed_networks, seconds=self.timeout_seconds)
