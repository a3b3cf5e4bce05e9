"""Closes connections whose client has stopped sending its request or reading its response.

Uvicorn has no setting for this. `StallGuard` stands between a connection and uvicorn's protocol, and sees bytes
move. `report_to_guard` stands around the routes, and tells the guard whose turn it is: a client may be silent for
as long as the server works on its request, which for a subscription is for ever.
"""

import asyncio
import gc
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from domain.common.limits import MB

_STATE_KEY = "dealwright.activity"
# Checks are counted rather than seconds, so that a pause of the server's own is not blamed on its clients.
_CHECKS = 6
_COLLECT_AFTER_BYTES = 32 * MB

_abandoned_bytes = 0


@dataclass(slots=True)
class _Activity:
    """What the routes are doing for one connection."""

    requests: int = 0
    awaits_body: bool = False
    silent_checks: int = 0  # in a row, at which the client owed bytes and had sent none
    unread_bytes: int = 0  # received since the routes last took a message

    @property
    def is_clients_turn(self) -> bool:
        return self.awaits_body or not self.requests


class StallGuard(asyncio.Protocol):
    """Passes a connection's events on to `protocol`, and aborts it after `seconds` without progress."""

    def __init__(
        self,
        protocol: Callable[..., asyncio.Protocol],
        seconds: float,
        *,
        app_state: dict[str, Any],
        **options: Any,
    ) -> None:
        self._activity = _Activity()
        # Uvicorn copies this state into the scope of each of the connection's requests.
        self._inner = protocol(app_state={**app_state, _STATE_KEY: self._activity}, **options)
        self._interval = seconds / _CHECKS
        self._unsent_bytes = 0
        self._blocked_checks = 0  # in a row, at which the client had read nothing of what waits for it

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._check_later()
        self._inner.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._activity.silent_checks = 0
        self._activity.unread_bytes += len(data)
        self._inner.data_received(data)

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._blocked_checks = 0
        self._inner.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._inner.connection_lost(exc)
        _free_abandoned(self._activity.unread_bytes, self._interval)

    def _check_later(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(self._interval, self._check)

    def _check(self) -> None:
        if self._transport.get_protocol() is not self:
            return  # it has become a WebSocket, which has a guard of its own
        activity, unsent = self._activity, self._transport.get_write_buffer_size()
        is_blocked = unsent > 0 and unsent >= self._unsent_bytes
        is_silent = unsent == 0 and activity.is_clients_turn
        self._unsent_bytes = unsent
        self._blocked_checks = self._blocked_checks + 1 if is_blocked else 0
        activity.silent_checks = activity.silent_checks + 1 if is_silent else 0
        if max(self._blocked_checks, activity.silent_checks) > _CHECKS:
            self._transport.abort()  # `close` would wait for the client to read
        else:
            self._check_later()


def _free_abandoned(size: int, delay: float) -> None:
    """Runs the garbage collector once closed connections have left enough half-received messages behind.

    A WebSocket's parser holds its buffer in a reference cycle, and the collector counts objects, not bytes.
    The delay lets the handlers end first, and keeps clients from causing one collection after another.
    """
    global _abandoned_bytes
    if _abandoned_bytes <= _COLLECT_AFTER_BYTES < _abandoned_bytes + size:
        asyncio.get_running_loop().call_later(delay, _collect)
    _abandoned_bytes += size


def _collect() -> None:
    global _abandoned_bytes
    _abandoned_bytes = 0
    gc.collect()


def report_to_guard(routes: ASGIApp) -> ASGIApp:
    """Wraps the routes, so that a connection's guard knows when they work and when they wait for a body."""

    async def reporting(scope: Scope, receive: Receive, send: Send) -> None:
        activity: _Activity = scope["state"][_STATE_KEY]
        has_more_body = scope["type"] == "http"

        async def receive_and_report() -> Message:
            nonlocal has_more_body
            activity.awaits_body = has_more_body
            try:
                message = await receive()
            finally:
                activity.awaits_body = False
            if not message["type"].endswith(".disconnect"):
                activity.unread_bytes = 0
            has_more_body = message.get("more_body", False)
            return message

        activity.requests += 1
        try:
            await routes(scope, receive_and_report, send)
        finally:
            activity.requests -= 1

    return reporting
