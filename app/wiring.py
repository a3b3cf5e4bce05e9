"""The composition root: where the ports get their implementations."""

import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, partial

from app.agents.answers import answer
from app.agents.prompt import build_prompt
from app.agents.seller_prompt import build_seller_prompt
from app.engines.anthropic.models import is_known_model, price, resolve_model
from app.engines.protocol import Engine
from app.formats.batches import read_batches
from app.formats.deals_csv import read_deals
from app.playbooks.files import template, template_names
from app.settings import Settings
from domain.agents.briefing import Briefing, SellerBriefing
from domain.common.errors import Invalid
from domain.runs.runs import Prompt
from domain.services.ports import Ports
from domain.timeline.events import Meeting
from domain.timeline.meetings import Occurrence
from domain.workspaces.writers import EngineName
from persistence.budget_store import SqlBudgetStore
from persistence.engine.database import Database
from persistence.migrate import migrate
from persistence.store import SqlStore


@dataclass(frozen=True, slots=True)
class Application:
    settings: Settings
    store: SqlStore
    ports: Ports
    engine: Callable[[], Engine]  # made when first needed, and shared by the whole process


@asynccontextmanager
async def application(
    settings: Settings, clock: Callable[[], datetime] | None = None
) -> AsyncIterator[Application]:
    """Opens the database, migrating it as needed."""
    database = Database(settings.database_url, settings.database_pool_size)
    migrate(database)
    clock = clock or partial(datetime.now, UTC)
    store = SqlStore(database, clock)
    engine = cache(partial(make_engine, settings))
    ports: Ports = Ports(
        store=store,
        limits=settings.limits,
        engine=settings.engine,
        clock=clock,
        new_secret=partial(secrets.token_urlsafe, 32),
        template=template,
        template_names=template_names,
        knows_model=partial(is_known_model, aliases=settings.model_aliases),
        build_prompt=partial(_build_prompt, settings.limits.timeline_tokens),
        occurrences=_occurrences,
        price=lambda model, usage: price(resolve_model(model, settings.model_aliases), usage),
        ledger=SqlBudgetStore(database),
        answer=lambda question: answer(engine(), ports, question),
        read_events=read_batches,
        read_deals=read_deals,
        webhook_networks=settings.webhook_networks,
    )
    try:
        yield Application(settings, store, ports, engine)
    finally:
        if engine.cache_info().currsize:
            await engine().close()
        await store.close()


def _build_prompt(budget_tokens: int, briefing: Briefing | SellerBriefing) -> Prompt:
    if isinstance(briefing, SellerBriefing):
        return build_seller_prompt(briefing, budget_tokens)
    return build_prompt(briefing, budget_tokens)


def _occurrences(meetings: Sequence[Meeting], after: datetime, until: datetime) -> Sequence[Occurrence]:
    from app.formats.series import occurrences

    return occurrences(meetings, after, until)


def make_engine(settings: Settings) -> Engine:
    if settings.engine is EngineName.LOCAL:
        from app.engines.local import LocalEngine

        return LocalEngine()
    if settings.anthropic_api_key is None:
        raise Invalid("DEALWRIGHT_ENGINE=anthropic needs ANTHROPIC_API_KEY.")
    from app.engines.anthropic.engine import AnthropicEngine

    return AnthropicEngine(
        settings.anthropic_api_key.get_secret_value(),
        settings.anthropic_base_url,
        settings.model_aliases,
        settings.model_concurrency,
        first_backoff_seconds=settings.model_backoff_seconds,
    )
