"""The composition root: where the ports get their implementations."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from app.agents.engine import Engine
from app.agents.models import price, resolve_model
from app.agents.prompt import build_prompt
from app.importers.deals_csv import read_deals
from app.playbook_files import template
from app.settings import Settings
from domain.errors import Invalid
from domain.services.ports import Ports
from domain.writers import EngineName
from persistence.database import Database
from persistence.migrate import migrate
from persistence.store import SqlStore


@dataclass(frozen=True, slots=True)
class Application:
    settings: Settings
    store: SqlStore
    ports: Ports


@asynccontextmanager
async def application(settings: Settings) -> AsyncIterator[Application]:
    """Opens the database, migrating it as needed."""
    database = Database(settings.database_url, settings.database_pool_size)
    migrate(database)
    clock = partial(datetime.now, UTC)
    store = SqlStore(database, clock)
    ports = Ports(
        store=store,
        limits=settings.limits,
        engine=settings.engine,
        clock=clock,
        new_secret=partial(secrets.token_urlsafe, 32),
        template=template,
        build_prompt=partial(build_prompt, timeline_tokens=settings.limits.timeline_tokens),
        price=lambda model, usage: price(resolve_model(model, settings.model_aliases), usage),
        read_deals=read_deals,
    )
    try:
        yield Application(settings, store, ports)
    finally:
        await store.close()


def make_engine(settings: Settings) -> Engine:
    if settings.engine is EngineName.LOCAL:
        from app.agents.local import LocalEngine
        from app.agents.local.meaning import OnnxEncoder

        return LocalEngine(OnnxEncoder(settings.embedding_model) if settings.embedding_model else None)
    if settings.anthropic_api_key is None:
        raise Invalid("DEALWRIGHT_ENGINE=anthropic needs ANTHROPIC_API_KEY.")
    from app.agents.anthropic_engine import AnthropicEngine

    return AnthropicEngine(
        settings.anthropic_api_key.get_secret_value(),
        settings.anthropic_base_url,
        settings.model_aliases,
        settings.model_concurrency,
        first_backoff_seconds=settings.model_backoff_seconds,
    )
