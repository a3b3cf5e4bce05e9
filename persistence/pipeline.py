"""The counts behind the pipeline summary."""

import sqlalchemy as sa

from domain.deal_filters import DealFilter, SharedField
from domain.fields import Signal
from domain.playbooks import Config
from domain.values import Value
from persistence.database import Database
from persistence.deal_filters import deal_conditions, value_of
from persistence.tables import deals, field_values


async def value_counts(
    database: Database,
    config: Config,
    wanted: DealFilter,
    stage: SharedField | None,
    amount: SharedField | None,
) -> list[tuple[str, Value, Value, int]]:
    """How many deals there are of each playbook, stage and amount. SQLite would sum money as floats."""
    source: sa.FromClause = deals
    columns = []
    for field in (stage, amount):
        value = field_values.alias()
        source = source.outerjoin(value, value_of(config, value, field) if field else sa.false())
        columns.append(value.c.value)
    statement = (
        sa.select(deals.c.playbook_id, *columns, sa.func.count())
        .select_from(source)
        .where(*deal_conditions(config, wanted))
        .group_by(deals.c.playbook_id, *columns)
    )
    return [tuple(row) for row in await database.rows(statement)]


async def signal_counts(
    database: Database, config: Config, wanted: DealFilter
) -> list[tuple[str, str, Signal, int]]:
    """How many deals there are of each playbook, field and signal."""
    groups = (deals.c.playbook_id, field_values.c.key, field_values.c.signal)
    statement = (
        sa.select(*groups, sa.func.count())
        .where(field_values.c.deal_id == deals.c.id, field_values.c.signal.is_not(None))
        .where(*deal_conditions(config, wanted))
        .group_by(*groups)
    )
    return [tuple(row) for row in await database.rows(statement)]
