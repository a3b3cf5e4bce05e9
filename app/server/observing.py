"""What an operator sees of a process: whether it is alive and ready, its metrics, and its requests."""

import asyncio
import itertools
import logging
import secrets
from functools import cache
from time import perf_counter

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app import logs, metrics
from app.wiring import Application

_READY_SECONDS = 3
_SLOW_SECONDS = 1

log = logging.getLogger(__name__)
_seconds_of = cache(metrics.request_seconds.labels)


def health_routes(app: Application) -> list[Route]:
    async def alive(_: Request) -> Response:
        return JSONResponse({"status": "ok"})

    async def ready(_: Request) -> Response:
        try:
            async with asyncio.timeout(_READY_SECONDS):
                await app.store.database.ping()
        except Exception:
            return JSONResponse({"status": "the database does not answer"}, 503)
        return JSONResponse({"status": "ok"})

    return [Route("/healthz", alive), Route("/readyz", ready)]


def metrics_route(app: Application) -> Route:
    async def scrape(_: Request) -> Response:
        return Response(await metrics.scrape(app), media_type=CONTENT_TYPE_LATEST)

    return Route("/metrics", scrape)


class RequestObserver:
    """Gives each request an id, for its response and its log entries, and times it."""

    def __init__(self, inner: ASGIApp) -> None:
        self._inner = inner
        self._prefix, self._numbers = secrets.token_hex(6), itertools.count()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        id, started = f"{self._prefix}-{next(self._numbers)}", perf_counter()
        logs.request_id.set(id)

        async def observing(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), (b"x-request-id", id.encode())]
                _note(message["status"], perf_counter() - started)
            await send(message)

        await self._inner(scope, receive, observing if scope["type"] == "http" else send)


def _note(status: int, seconds: float) -> None:
    """Never the address: it may hold a query or a sign-in link's secret."""
    _seconds_of(status).observe(seconds)
    level = logging.INFO if status >= 500 or seconds > _SLOW_SECONDS else logging.DEBUG
    if log.isEnabledFor(level):
        log.log(level, "Request", extra={"details": {"status": status, "seconds": round(seconds, 4)}})
