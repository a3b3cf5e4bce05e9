"""A long-lived process: what it listens on, what it runs beside its main job, and how it stops."""

import asyncio
import logging
import signal
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from functools import partial
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.types import ASGIApp
from uvicorn.protocols.http.auto import AutoHTTPProtocol
from uvicorn.protocols.websockets.auto import AutoWebSocketsProtocol

from app.server.observing import health_routes, metrics_route
from app.server.stalls import StallGuard, report_to_guard
from app.wiring import Application
from domain.common.errors import Conflict

log = logging.getLogger(__name__)


def listen(host: str, port: int, chosen_by: str = "--port") -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise Conflict(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another {chosen_by}."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class HttpServer(uvicorn.Server):
    """Serves the routes with uvicorn, and stops gracefully when it is cancelled."""

    def __init__(self, routes: ASGIApp, app: Application) -> None:
        stall_seconds = app.settings.limits.stall_seconds

        def guarded(protocol: Any) -> Any:
            return partial(StallGuard, protocol, stall_seconds)

        config = uvicorn.Config(
            report_to_guard(routes),
            http=guarded(AutoHTTPProtocol),
            ws=guarded(AutoWebSocketsProtocol),
            # An open WebSocket may be quiet, so it shows that it is alive by answering pings.
            ws_ping_interval=stall_seconds / 3,
            ws_ping_timeout=stall_seconds * 2 / 3,
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=2,
            ws_max_size=app.settings.limits.request_bytes,
            # It would compress each shared message anew for every socket, and keep a window for each.
            ws_per_message_deflate=False,
        )
        super().__init__(config)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn would raise a signal again once it had stopped, ending the process before the worker drains."""
        yield

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        serving = asyncio.create_task(super().serve(sockets))
        try:
            await asyncio.shield(serving)
        finally:
            self.should_exit = True
            await serving


@asynccontextmanager
async def background(app: Application, *, with_worker: bool) -> AsyncIterator[None]:
    """SIGTERM ends the block as if it had finished, so that the worker drains."""
    async with AsyncExitStack() as stack:
        stack.callback(asyncio.create_task(app.store.notifier.follow_others()).cancel)
        if app.settings.metrics_port is not None:
            await stack.enter_async_context(_monitoring(app, app.settings.metrics_port))
        if with_worker:
            from app.jobs.worker import worker

            await stack.enter_async_context(worker(app))
        await stack.enter_async_context(_until_terminated())
        yield


@asynccontextmanager
async def _monitoring(app: Application, port: int) -> AsyncIterator[None]:
    listener = listen(app.settings.metrics_host, port, "DEALWRIGHT_METRICS_PORT")
    server = HttpServer(Starlette(routes=[metrics_route(app), *health_routes(app)]), app)
    serving = asyncio.create_task(server.serve([listener]))
    log.info("Metrics are at %s/metrics", address_of(listener))
    try:
        yield
    finally:
        server.should_exit = True
        await serving


@asynccontextmanager
async def _until_terminated() -> AsyncIterator[None]:
    """A second SIGTERM ends the process at once, which loses nothing either."""
    loop, before = asyncio.get_running_loop(), signal.getsignal(signal.SIGTERM)

    def terminate(*_: object) -> None:
        signal.signal(signal.SIGTERM, before)
        loop.call_soon_threadsafe(lambda: timeout.reschedule(0))

    try:
        async with asyncio.timeout(None) as timeout:
            signal.signal(signal.SIGTERM, terminate)
            yield
    except TimeoutError:
        if not timeout.expired():
            raise
    finally:
        signal.signal(signal.SIGTERM, before)
