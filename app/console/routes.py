"""The console's routes."""

from pathlib import Path
from typing import NoReturn

from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from app.console import sign_in
from app.console.page_requests import Page, PageRequest, missing
from app.console.pages import agent, deal, documents, imports, pipeline, playbook, runs, settings, today
from resolvers.core.context import Backend


async def _nowhere(_: PageRequest) -> NoReturn:
    raise missing("page")


def console_routes(backend: Backend) -> list[BaseRoute]:
    """They end with one that takes any path, so they go last."""
    modules = pipeline, deal, today, runs, imports, playbook, documents, agent, settings
    pages = [*(page for module in modules for page in module.pages), Page("/{path:path}", _nowhere)]
    return [
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
        *sign_in.routes(backend),
        *(page.route(backend) for page in pages),
    ]
