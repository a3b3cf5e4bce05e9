"""One deal with its values, recommendations and first open tasks, in a single statement."""

from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

import sqlalchemy as sa

from domain.common.text import check_storable
from domain.deals.deals import Deal, FieldValue, Task, TaskStatus
from persistence.engine.database import Database
from persistence.engine.mapping import MAPPED
from persistence.engine.prepared import PreparedUnion
from persistence.engine.projections import projection_of
from persistence.queries.records import conditions
from persistence.tables import deals, field_values, tasks

_DEALS, _TASKS = projection_of(MAPPED[Deal]), projection_of(MAPPED[Task])
_BY_ID = attrgetter("id")


class WantedParts(NamedTuple):
    attributes: tuple[str, ...]  # of values; none for no values
    recommendations: bool
    tasks: int  # at most


class DealParts(NamedTuple):
    """A deal with what was read along with it. Its records are projections."""

    deal: Deal
    wanted: WantedParts
    values: list[FieldValue]
    recommendations: list[Task]
    tasks: list[Task]


async def deal_parts(database: Database, workspace_id: str, id: str, wanted: WantedParts) -> DealParts | None:
    parameters = {
        "workspace": workspace_id,
        "where_id": check_storable(id),
        "where_deal_id": id,
        "most": wanted.tasks,
    }
    statement = _statement(wanted.attributes, wanted.recommendations)
    deal, values, recommended, to_do = await database.rows(statement, parameters)
    if not deal:
        return None
    return DealParts(
        _DEALS.of(deal)[0],
        wanted,
        projection_of(MAPPED[FieldValue], wanted.attributes).of(values),
        sorted(_TASKS.of(recommended), key=_BY_ID),
        sorted(_TASKS.of(to_do), key=_BY_ID),
    )


@lru_cache(maxsize=32)  # each takes about 350 KB, and a query's selection chooses among hundreds
def _statement(attributes: tuple[str, ...], recommendations: bool) -> PreparedUnion:
    of_deal = (("deal_id", "equal"),)
    values = sa.select(*projection_of(MAPPED[FieldValue], attributes or ("key",)).columns)
    its_tasks = sa.select(*_TASKS.columns).where(*conditions(tasks, of_deal))
    to_do = its_tasks.where(tasks.c.status == TaskStatus.TODO, ~tasks.c.is_recommendation)
    return PreparedUnion(
        sa.select(*_DEALS.columns).where(*conditions(deals, (("id", "equal"),))),
        values.where(*conditions(field_values, of_deal)).limit(None if attributes else 0),
        its_tasks.where(tasks.c.status == TaskStatus.RECOMMENDED).limit(None if recommendations else 0),
        to_do.order_by(tasks.c.id).limit(sa.bindparam("most", type_=sa.Integer)),
    )
