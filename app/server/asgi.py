"""The routes, and running them."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute

from app.console.routes import console_routes
from app.server.cors import cors
from app.server.endpoint import Endpoint
from app.wiring import Application
from domain.errors import Conflict
from persistence.feed import Feed
from resolvers.context import Backend


def asgi_app(app: Application) -> Starlette:
    backend = Backend(app.ports, app.store, Feed(app.store))
    endpoint = Endpoint(backend)
    routes = [Route("/graphql", endpoint), WebSocketRoute("/graphql", endpoint), Route("/healthz", _alive)]
    return Starlette(routes=[*routes, *console_routes(backend)], middleware=cors(app.settings.cors_origins))


async def _alive(_: Request) -> Response:
    return JSONResponse({"status": "ok"})


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise Conflict(f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def http_server(app: Application) -> uvicorn.Server:
    config = uvicorn.Config(
        asgi_app(app),
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=2,
        ws_max_size=app.settings.limits.request_bytes,
        # It would compress each shared message anew for every socket, and keep a window for each.
        ws_per_message_deflate=False,
    )
    return uvicorn.Server(config)


@asynccontextmanager
async def background(app: Application, *, with_worker: bool) -> AsyncIterator[None]:
    """What a long-lived process runs beside its main job."""
    async with AsyncExitStack() as stack:
        stack.callback(asyncio.create_task(app.store.news.follow_others()).cancel)
        if with_worker:
            from app.agents.worker import worker

            await stack.enter_async_context(worker(app))
        yield
