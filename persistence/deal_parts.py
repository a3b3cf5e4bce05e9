"""One deal with its values, recommendations and first open tasks, in a single statement."""

from functools import cache
from operator import attrgetter
from typing import NamedTuple

import sqlalchemy as sa

from domain.common.text import check_storable
from domain.deal.deals import Deal, FieldValue, Task, TaskStatus
from persistence.database import Database
from persistence.mapping import MAPPED
from persistence.prepared import Together
from persistence.records import conditions
from persistence.stand_ins import stand_ins
from persistence.tables import deals, field_values, tasks

_DEALS, _TASKS = stand_ins(MAPPED[Deal]), stand_ins(MAPPED[Task])
_BY_ID = attrgetter("id")


class Wanted(NamedTuple):
    attributes: tuple[str, ...]  # of values; none for no values
    recommendations: bool
    tasks: int  # at most


class DealParts(NamedTuple):
    """Its records are stand-ins."""

    deal: Deal
    wanted: Wanted
    values: list[FieldValue]
    recommendations: list[Task]
    tasks: list[Task]


async def deal_parts(database: Database, workspace_id: str, id: str, wanted: Wanted) -> DealParts | None:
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
        stand_ins(MAPPED[FieldValue], wanted.attributes).of(values),
        sorted(_TASKS.of(recommended), key=_BY_ID),
        sorted(_TASKS.of(to_do), key=_BY_ID),
    )


@cache
def _statement(attributes: tuple[str, ...], recommendations: bool) -> Together:
    of_deal = (("deal_id", "equal"),)
    values = sa.select(*stand_ins(MAPPED[FieldValue], attributes or ("key",)).columns)
    its_tasks = sa.select(*_TASKS.columns).where(*conditions(tasks, of_deal))
    to_do = its_tasks.where(tasks.c.status == TaskStatus.TODO, ~tasks.c.is_recommendation)
    return Together(
        sa.select(*_DEALS.columns).where(*conditions(deals, (("id", "equal"),))),
        values.where(*conditions(field_values, of_deal)).limit(None if attributes else 0),
        its_tasks.where(tasks.c.status == TaskStatus.RECOMMENDED).limit(None if recommendations else 0),
        to_do.order_by(tasks.c.id).limit(sa.bindparam("most", type_=sa.Integer)),
    )
