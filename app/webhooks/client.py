"""One signed request to a webhook."""

import asyncio
import socket
import ssl
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from ipaddress import ip_address

import httpx2
import standardwebhooks

from domain.common.errors import Forbidden
from domain.common.text import storable
from domain.webhooks.addresses import Network, may_connect, not_public
from domain.webhooks.webhooks import Attempt, Delivery, Webhook

_ANSWER_BYTES = 500  # that are read, for the log


async def post(
    webhook: Webhook, delivery: Delivery, *, allowed: Sequence[Network], seconds: float
) -> Attempt:
    """Every failure comes back as an attempt, and so does any answer. A redirect is not followed."""
    now, started, status = datetime.now(UTC), time.monotonic(), None
    headers = {
        "content-type": "application/json",
        "accept-encoding": "identity",
        "user-agent": "Dealwright",
        "webhook-id": delivery.id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(webhook.secret).sign(
            delivery.id, now, delivery.payload
        ),
    }
    answer, fault = b"", ""
    try:
        # A bare transport knows no proxies, redirects or cookies.
        async with asyncio.timeout(seconds), httpx2.AsyncHTTPTransport(verify=_certificates()) as transport:
            url = httpx2.URL(webhook.url)
            response = await _send(transport, url, headers, delivery.payload, allowed, seconds)
            status = response.status_code
            async for chunk in response.aiter_raw():
                answer += chunk
                if len(answer) >= _ANSWER_BYTES:
                    break
    except Forbidden as refusal:
        fault = refusal.message
    except TimeoutError:
        fault = f"No whole answer came within {seconds:g} seconds."
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError) as error:
        fault = f"{type(error).__name__}: {error}"[:_ANSWER_BYTES]
    message = storable(fault or answer[:_ANSWER_BYTES].decode(errors="replace"))
    return Attempt(now, status, message, round((time.monotonic() - started) * 1_000))


async def _send(
    transport: httpx2.AsyncHTTPTransport,
    url: httpx2.URL,
    headers: dict[str, str],
    body: str,
    allowed: Sequence[Network],
    seconds: float,
) -> httpx2.Response:
    """The name is looked up once, and the request goes to the very address that was checked."""
    host = url.raw_host.decode()
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    addresses = [str(entry[4][0]) for entry in found if may_connect(ip_address(entry[4][0]), allowed)]
    if not addresses:
        raise Forbidden(not_public(host))

    async def send_to(address: str) -> httpx2.Response:
        request = httpx2.Request(
            "POST",
            url.copy_with(host=address),
            headers={"host": url.netloc.decode(), **headers},
            content=body,
            extensions={"sni_hostname": host, "timeout": {"connect": seconds / min(len(addresses), 3)}},
        )
        return await transport.handle_async_request(request)

    for address in addresses[:-1]:
        try:
            return await send_to(address)
        except (httpx2.ConnectError, httpx2.ConnectTimeout):
            continue
    return await send_to(addresses[-1])


@cache
def _certificates() -> ssl.SSLContext:
    return httpx2.create_ssl_context()
