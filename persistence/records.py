"""Reading one workspace's records by their attributes."""

from collections import namedtuple
from collections.abc import Awaitable, Callable, Iterable, Mapping
from datetime import datetime
from functools import cache, partial
from operator import attrgetter
from typing import Any, TypeVar

import sqlalchemy as sa

from domain.deals import Deal, DealState, FieldValue, Proposal, ProposalStatus, Task
from domain.documents import Document
from domain.playbooks import Config
from domain.services.ports import Above
from domain.text import check_storable
from persistence.columns import Unindexed, among
from persistence.mapping import MAPPED, Mapped
from persistence.prepared import Parameters, Prepared, Rows

R = TypeVar("R")
Fetch = Callable[[Prepared, Parameters], Awaitable[Rows]]
Shape = tuple[tuple[str, str], ...]


def shape_of(where: Mapping[str, Any]) -> tuple[Shape, dict[str, Any]]:
    """Splits conditions into their form, by which statements are cached, and their parameters."""
    shape, parameters = [], {}
    for name, value in where.items():
        test = "null" if value is None else "equal"
        if isinstance(value, Above):
            test, value = "above", value.bound
        elif isinstance(value, list | tuple):
            test = "in"
        if isinstance(value, str):
            check_storable(value)
        elif test == "in":
            check_storable("".join([item for item in value if isinstance(item, str)]))
        shape.append((name, test))
        parameters[f"where_{name}"] = value
    return tuple(shape), parameters


def conditions(table: Any, shape: Shape, also_given: str | None = None) -> list[sa.ColumnElement[bool]]:
    """On a table or its alias. `also_given` is a column that the caller fixes itself."""
    given_columns = {also_given, *(name for name, test in shape if test in ("equal", "in"))}
    stored: Any = table.element if isinstance(table, sa.Alias) else table
    indexes = (
        *stored.indexes,
        *(c for c in stored.constraints if not isinstance(c, sa.ForeignKeyConstraint)),
    )
    is_narrowed = any(index.columns[0].name in given_columns for index in indexes if len(index.columns))
    workspace = Unindexed(table.c.workspace_id) if is_narrowed else table.c.workspace_id
    clauses: list[sa.ColumnElement[bool]] = [workspace == sa.bindparam("workspace")]
    for name, test in shape:
        column = table.c[name]
        given = sa.bindparam(f"where_{name}", type_=column.type)
        if test == "null":
            clauses.append(column.is_(None))
        elif test == "in":
            clauses.append(among(column, given.key))
        else:
            clauses.append(column > given if test == "above" else column == given)
    return clauses


@cache
def _selection(mapping: Mapped, shape: Shape) -> Prepared:
    return Prepared(sa.select(*mapping.columns).where(*conditions(mapping.table, shape)))


@cache
def _part(
    mapping: Mapped, shape: Shape, attributes: tuple[str, ...]
) -> tuple[Prepared, Callable[[Any], Any]]:
    columns = (mapping.table.c[name] for name in attributes)
    kind: Any = namedtuple(mapping.kind.__name__, attributes)  # type: ignore[misc]
    return Prepared(sa.select(*columns).where(*conditions(mapping.table, shape))), partial(
        tuple.__new__, kind
    )


async def find_parts(
    fetch: Fetch, workspace_id: str, kind: type[R], attributes: Iterable[str], /, **where: Any
) -> list[R]:
    """Stand-ins for records, in no order, that have only these attributes. The rest is never read."""
    shape, parameters = shape_of(where)
    statement, stand_in = _part(MAPPED[kind], shape, tuple(sorted(attributes)))
    return list(map(stand_in, await fetch(statement, {"workspace": workspace_id, **parameters})))


async def find(fetch: Fetch, workspace_id: str, kind: type[R], /, **where: Any) -> list[R]:
    mapping = MAPPED[kind]
    shape, parameters = shape_of(where)
    rows = await fetch(_selection(mapping, shape), {"workspace": workspace_id, **parameters})
    # Sorted here: with ORDER BY, SQLite walks a whole workspace in key order rather than use a narrow index.
    return sorted(mapping.records(rows), key=attrgetter(*mapping.key))


class Records:
    """The Reader port."""

    def __init__(self, fetch: Fetch, config: Config, now: datetime) -> None:
        self._fetch = fetch
        self.config = config
        self.now = now

    async def find(self, kind: type[R], /, **where: Any) -> list[R]:
        return await find(self._fetch, self.config.workspace.id, kind, **where)

    async def get(self, kind: type[R], id: str) -> R | None:
        return next(iter(await self.find(kind, id=id)), None)

    async def deal_state(self, deal_id: str) -> DealState | None:
        deal = await self.get(Deal, deal_id)
        if deal is None:
            return None
        that_matter = [ProposalStatus.OPEN, ProposalStatus.REJECTED]
        return DealState(
            deal,
            {value.key: value for value in await self.find(FieldValue, deal_id=deal_id)},
            {p.id: p for p in await self.find(Proposal, deal_id=deal_id, status=that_matter)},
            {task.id: task for task in await self.find(Task, deal_id=deal_id)},
            {document.path: document for document in await self.find(Document, deal_id=deal_id)},
        )
