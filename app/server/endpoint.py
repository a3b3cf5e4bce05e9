"""/graphql: HTTP, server-sent events and WebSockets."""

from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.exceptions import ConnectionRejectionError
from strawberry.subscriptions import GRAPHQL_SSE_PROTOCOL, GRAPHQL_TRANSPORT_WS_PROTOCOL

from app.server.credentials import token_of
from resolvers.context import Backend, Context
from resolvers.schema import schema

_GRAPHIQL = Path(__file__).with_name("graphiql.html")


class _Unauthenticated(Exception):
    pass


class Endpoint(GraphQL[Context, None]):
    def __init__(self, backend: Backend) -> None:
        super().__init__(
            schema,
            subscription_protocols=(GRAPHQL_TRANSPORT_WS_PROTOCOL, GRAPHQL_SSE_PROTOCOL),
            max_subscriptions_per_connection=backend.ports.limits.subscriptions,
        )
        self._backend = backend

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and _wants_graphiql(Request(scope)):
            await HTMLResponse(_GRAPHIQL.read_bytes())(scope, receive, send)
            return
        try:
            await super().__call__(scope, receive, send)
        except _Unauthenticated:
            error = {"message": "Send a valid token as `Authorization: Bearer TOKEN`."}
            await JSONResponse({"errors": [error]}, 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)

    async def get_context(self, request: Request | WebSocket, response: Response | WebSocket) -> Context:
        context = Context(self._backend)
        if isinstance(request, Request) and not await context.sign_in(token_of(request)):
            raise _Unauthenticated
        vars(context)["socket"] = request
        return context

    async def on_ws_connect(self, context: Context) -> Any:
        if not await context.sign_in(token_of(vars(context)["socket"], context.connection_params)):
            raise ConnectionRejectionError
        return await super().on_ws_connect(context)


def _wants_graphiql(request: Request) -> bool:
    wants_page = "text/html" in request.headers.get("accept", "")
    return request.method == "GET" and wants_page and "query" not in request.query_params
