"""The BudgetStore port, and reading what was spent. A model call takes three statements."""

from datetime import date, datetime
from functools import cache
from typing import Any

import sqlalchemy as sa

from domain.workspaces.budget import BudgetDay, BudgetStop, Reservation, Spending, SpendingLimit
from persistence.engine.database import Database
from persistence.engine.mapping import MAPPED, in_workspace, insert_into
from persistence.engine.prepared import Prepared
from persistence.queries.records import conditions, find, shape_of
from persistence.tables import budget_days as days
from persistence.tables import budget_stops, model_stops, spending

_SUMS = (
    "amount",
    "assumed",
    "model_calls",
    "input_tokens",
    "cache_write_tokens",
    "cache_read_tokens",
    "output_tokens",
)
_STOPS = budget_stops.select()
_MODEL_STOPS = sa.select(model_stops.c.workspace_id, model_stops.c.next_try_at).where(
    model_stops.c.next_try_at.is_not(None)
)
_SETTLE = Prepared(
    days.update()
    .where(in_workspace(days), days.c.day == sa.bindparam("on_day"))
    .values(
        {
            name: days.c[name] + sa.bindparam(f"more_{name}")
            for name in ("committed", "background_committed", "spent", "background_spent")
        }
    )
)


class SqlBudgetStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def reserve(self, reservation: Reservation, allowed: SpendingLimit) -> BudgetDay | None:
        target, amount = reservation.target, reservation.amount
        workspace_id, background = target.workspace.id, amount if target.background else 0
        # The statement checks the limits only where the day has a row already.
        if amount <= allowed.total and background <= allowed.background:
            day = BudgetDay(reservation.day, amount, background, 0, 0, reservation.at)
            parameters = MAPPED[BudgetDay].row(day, workspace_id) | {
                "most": allowed.total,
                "most_background": allowed.background if background else allowed.total,
            }
            if await self._database.count_up((_reserve(self._database.dialect), parameters)):
                return None
        return await budget_day(self._database, workspace_id, reservation.day)

    async def settle(self, reservation: Reservation, spent: Spending) -> None:
        workspace_id, share = reservation.target.workspace.id, int(reservation.target.background)
        parameters = {
            "workspace": workspace_id,
            "on_day": reservation.day,
            "more_committed": spent.amount - reservation.amount,
            "more_background_committed": share * (spent.amount - reservation.amount),
            "more_spent": spent.amount,
            "more_background_spent": share * spent.amount,
        }
        row = MAPPED[Spending].row(spent, workspace_id)
        added = [(_add(self._database.dialect), row)] if spent.model_calls else []
        # The day is last, so that a crash in between leaves the reservation standing.
        await self._database.count_up(*added, (_SETTLE, parameters))

    async def stops(self) -> list[tuple[str, BudgetStop]]:
        return [(id, BudgetStop(*stop)) for id, *stop in await self._database.rows(_STOPS)]

    async def workspaces_with_model_stops(self, due_by: datetime | None) -> list[str]:
        stops = await self._database.rows(_MODEL_STOPS)
        return sorted({id for id, next_try_at in stops if due_by is None or next_try_at <= due_by})


async def budget_day(database: Database, workspace_id: str, day: date) -> BudgetDay:
    return next(iter(await find(database.rows, workspace_id, BudgetDay, day=day)), BudgetDay(day))


async def totals(
    database: Database, workspace_id: str, by: list[str], since: date, until: date, most: int, **where: str
) -> list[dict[str, Any]]:
    """Sums spending by the given attributes, the latest day first, then the largest amount."""
    shape, parameters = shape_of(where)
    groups = [spending.c[name] for name in by]
    sums = [sa.cast(sa.func.sum(spending.c[name]), sa.BigInteger).label(name) for name in _SUMS]
    statement = (
        sa.select(*groups, *sums, sa.func.max(spending.c.agent_name).label("agent_name"))
        .where(*conditions(spending, shape), spending.c.day.between(since, until))
        .group_by(*groups)
        .having(sa.func.count() > 0)
        .order_by(*([spending.c.day.desc()] if "day" in by else []), sums[0].desc(), *groups)
        .limit(most)
    )
    return [
        row._asdict() for row in await database.rows(statement, {"workspace": workspace_id, **parameters})
    ]


@cache
def _reserve(dialect: str) -> Prepared:
    insert = insert_into(days, dialect)
    total = days.c.committed + insert.excluded.committed
    background = days.c.background_committed + insert.excluded.background_committed
    statement = insert.on_conflict_do_update(
        index_elements=list(days.primary_key),
        set_={
            "committed": total,
            "background_committed": background,
            "last_reserved_at": insert.excluded.last_reserved_at,
        },
        where=(total <= sa.bindparam("most")) & (background <= sa.bindparam("most_background")),
    ).returning(days.c.day)
    return Prepared(statement)


@cache
def _add(dialect: str) -> Prepared:
    insert = insert_into(spending, dialect)
    statement = insert.on_conflict_do_update(
        index_elements=list(spending.primary_key),
        set_={name: spending.c[name] + insert.excluded[name] for name in _SUMS},
    )
    return Prepared(statement)
