"""The routes."""

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Route, WebSocketRoute

from app.console.routes import console_routes
from app.server.cors import cors
from app.server.endpoint import Endpoint
from app.server.observing import Observed, health_routes
from app.server.process import HttpServer
from app.wiring import Application
from persistence.feed import Feed
from resolvers.context import Backend


def asgi_app(app: Application) -> Starlette:
    backend = Backend(app.ports, app.store, Feed(app.store))
    endpoint = Endpoint(backend)
    routes = [Route("/graphql", endpoint), WebSocketRoute("/graphql", endpoint), *health_routes(app)]
    return Starlette(
        routes=[*routes, *console_routes(backend)],
        middleware=[Middleware(Observed), *cors(app.settings.cors_origins)],
    )


def http_server(app: Application) -> HttpServer:
    return HttpServer(asgi_app(app), app)
