"""Listing accounts."""

from collections.abc import Sequence

import sqlalchemy as sa

from domain.deals.deal_filters import DealFilter
from domain.deals.ordering import name_order
from domain.people.accounts import Account
from domain.workspaces.config import Config
from persistence.engine.database import Database
from persistence.engine.mapping import MAPPED
from persistence.queries.deals.filters import Clause, deal_conditions
from persistence.queries.pages import decode_cursor
from persistence.tables import account_domains, accounts, deals


async def account_page(
    database: Database,
    config: Config,
    only_team: frozenset[str] | None,
    words: Sequence[str],
    most: int,
    after: str | None,
) -> list[Account]:
    """Lists accounts by name."""
    where = _account_conditions(config, only_team, words)
    if after is not None:
        where.append(
            sa.tuple_(accounts.c.name_key, accounts.c.id) > sa.tuple_(*decode_cursor(after, (str, str)))
        )
    statement = sa.select(*MAPPED[Account].columns).where(*where).order_by(accounts.c.name_key, accounts.c.id)
    return MAPPED[Account].records(await database.rows(statement.limit(most)))


async def account_count(
    database: Database, config: Config, only_team: frozenset[str] | None, words: Sequence[str]
) -> int:
    statement = (
        sa.select(sa.func.count()).select_from(accounts).where(*_account_conditions(config, only_team, words))
    )
    return int((await database.rows(statement))[0][0])


def _account_conditions(
    config: Config, only_team: frozenset[str] | None, words: Sequence[str]
) -> list[Clause]:
    where = [accounts.c.workspace_id == config.workspace.id]
    for word in map(name_order, words):
        has_domain = sa.exists().where(
            account_domains.c.account_id == accounts.c.id,
            account_domains.c.domain.contains(word, autoescape=True),
        )
        where.append(accounts.c.name_key.contains(word, autoescape=True) | has_domain)
    if only_team is not None:
        its_deals = sa.exists().where(deals.c.account_id == accounts.c.id)
        where.append(~its_deals | its_deals.where(*deal_conditions(config, DealFilter(only_team))))
    return where
