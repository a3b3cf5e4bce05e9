"""Sending a delivery to its webhook."""

from collections.abc import Sequence
from typing import Protocol

from domain.webhooks.addresses import Network
from domain.webhooks.webhooks import Attempt, Delivery, Webhook


class WebhookSender(Protocol):
    @property
    def allowed_networks(self) -> Sequence[Network]:
        """The private networks that the operator lets webhooks reach."""

    @property
    def retry_seconds(self) -> tuple[float, ...]:
        """The wait before each retry."""

    async def post(self, webhook: Webhook, delivery: Delivery) -> Attempt:
        """Makes one attempt. A failure is returned, not raised."""
