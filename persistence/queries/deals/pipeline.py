"""The counts behind the pipeline summary."""

from collections import Counter
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from domain.deals.deal_filters import DealFilter, SharedField
from domain.deals.ordering import EXACT
from domain.deals.values import LARGEST, Value
from domain.playbooks.fields import Signal
from domain.workspaces.config import Config
from persistence.engine.database import Database
from persistence.queries.deals.filters import deal_conditions, matching_ids, value_of
from persistence.tables import deals, field_values


@dataclass(frozen=True, slots=True)
class Group:
    playbook_id: str
    stage: Value
    currency: str | None  # None for deals without an amount
    count: int
    total: Decimal


async def stage_groups(
    database: Database,
    config: Config,
    wanted: DealFilter,
    stage: SharedField | None,
    amount: SharedField | None,
) -> list[Group]:
    """Counts deals and sums their amounts, by playbook, stage and currency.

    SQLite would sum decimals as floats, and long integers overflow. So an amount's key is cut up: the two
    halves of its whole part are summed as integers, and its fraction is grouped by.
    """
    source: sa.FromClause = deals
    stages, amounts = field_values.alias(), field_values.alias()
    for value, field in ((stages, stage), (amounts, amount)):
        source = source.outerjoin(value, value_of(config, value, field) if field else sa.false())
    key = sa.case((amounts.c.currency.is_not(None), amounts.c.value_key))
    high, low, fraction = (sa.func.substr(key, sa.literal_column(span)) for span in ("1, 8", "9, 8", "17"))
    groups = (deals.c.playbook_id, stages.c.value, amounts.c.currency, fraction)
    sums = (sa.func.sum(sa.cast(half, sa.Integer)) for half in (high, low))
    statement = (
        sa.select(*groups, sa.func.count(), *sums)
        .select_from(source)
        .where(*deal_conditions(config, wanted))
        .group_by(*groups)
    )
    return [_group(*row) for row in await database.rows(statement)]


def _group(
    playbook_id: str, stage: Value, currency: str | None, fraction: str, count: int, high: int, low: int
) -> Group:
    if currency is None:
        return Group(playbook_id, stage, None, count, Decimal())
    whole = high * 10**8 + low - count * LARGEST
    return Group(playbook_id, stage, currency, count, EXACT.fma(Decimal(f"0{fraction}"), count, whole))


async def signal_counts(
    database: Database, config: Config, wanted: DealFilter, by_playbook: Counter[str]
) -> list[tuple[str, str, Signal, int]]:
    """Counts the deals of each playbook, field and signal. `by_playbook` counts the wanted deals."""
    values = field_values.c
    counts: list[tuple[Any, ...]] = []
    groups, rest = (values.key, values.signal), set(by_playbook)
    by_people = (
        wanted.only_team or wanted.seller_id or wanted.account_id or wanted.person_id or wanted.involving
    )
    if rest and not (by_people or wanted.words or wanted.external_id):
        # Where much of the workspace counts, walking its index of signals is quicker than going deal by deal.
        main = max(rest, key=by_playbook.__getitem__)
        rest.remove(main)
        of_main = values.deal_id.in_(matching_ids(config, replace(wanted, playbook_id=main)))
        statement = (
            sa.select(*groups, sa.func.count())
            .where(values.workspace_id == config.workspace.id, values.signal.is_not(None), of_main)
            .group_by(*groups)
        )
        counts += [(main, *row) for row in await database.rows(statement)]
    if rest:
        by_deal = (
            sa.select(deals.c.playbook_id, *groups, sa.func.count())
            .where(values.deal_id == deals.c.id, values.signal.is_not(None), deals.c.playbook_id.in_(rest))
            .where(*deal_conditions(config, wanted))
            .group_by(deals.c.playbook_id, *groups)
        )
        counts += map(tuple, await database.rows(by_deal))
    return counts
