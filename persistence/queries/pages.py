"""Keyset pages of records, for one parent or for many in one statement."""

import base64
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from operator import attrgetter
from typing import Any, Generic, TypeVar

import msgspec
import sqlalchemy as sa

from domain.common.errors import Invalid
from domain.common.text import check_storable
from persistence.engine.columns import each_of
from persistence.engine.database import Database
from persistence.engine.mapping import MAPPED, Mapped
from persistence.engine.prepared import CACHED_STATEMENTS, Prepared
from persistence.engine.projections import Projection, projection_of
from persistence.queries.records import Fetch, Shape, conditions, shape_of

R = TypeVar("R")
Parent = tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Listing(Generic[R]):
    """Records of a kind, grouped by the attributes in `by`. The last attribute of `order` is unique."""

    kind: type[R]
    by: tuple[str, ...] = ()
    order: tuple[str, ...] = ("id",)
    descending: bool = False
    where: tuple[tuple[str, Any], ...] = ()
    only_shown: bool = False  # so projections will do

    def cursor_of(self, record: R) -> str:
        return encode_cursor([getattr(record, name) for name in self.order])


def encode_cursor(values: Sequence[object]) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode(values)).decode().rstrip("=")


def decode_cursor(cursor: str, types: tuple[Any, ...]) -> tuple[Any, ...]:
    try:
        packed = base64.urlsafe_b64decode(cursor + "==")
        values: tuple[Any, ...] = msgspec.json.decode(packed, type=tuple[*types])  # type: ignore[valid-type]
        for value in _flattened(values):
            if isinstance(value, str):
                check_storable(value)
            elif isinstance(value, datetime):
                value.astimezone(UTC)
            elif isinstance(value, int):
                value.to_bytes(8, signed=True)
    except (ValueError, OverflowError, RecursionError, Invalid, msgspec.DecodeError):
        raise Invalid("This is not a cursor of this list.", "after") from None
    return values


def _flattened(value: Any) -> list[Any]:
    return (
        [leaf for item in value for leaf in _flattened(item)] if isinstance(value, list | tuple) else [value]
    )


async def pages(
    database: Database,
    workspace_id: str,
    listing: Listing[R],
    parents: Sequence[Parent],
    most: int,
    after: str | None,
    fetch: Fetch | None = None,
) -> dict[Parent, list[R]]:
    """Reads a page of up to `most` records for each parent."""
    mapping = MAPPED[listing.kind]
    shape, parameters = _filter(workspace_id, listing, parents)
    if after is not None:
        last = decode_cursor(after, tuple(mapping.attributes[name] for name in listing.order))
        parameters |= {f"after_{name}": value for name, value in zip(listing.order, last, strict=True)}
    by = listing.by if len(parents) > 1 else ()
    projection = projection_of(mapping) if listing.only_shown else None
    statement = _page_statement(
        mapping, projection, shape, by, listing.order, listing.descending, after is not None, database.dialect
    )
    rows = await (fetch or database.rows)(statement, parameters | {"most": most})
    records = projection.of(rows) if projection else mapping.records(rows)
    if len(parents) == 1:
        return {parents[0]: records}
    grouped: dict[Parent, list[R]] = defaultdict(list)
    # Sorted here: for an ORDER BY, SQLite would read every row whole before it gave the first.
    for record in sorted(records, key=attrgetter(*listing.order), reverse=listing.descending):
        grouped[tuple(getattr(record, name) for name in listing.by)].append(record)
    return grouped


async def counts(
    database: Database, workspace_id: str, listing: Listing[Any], parents: Sequence[Parent]
) -> dict[Parent, int]:
    shape, parameters = _filter(workspace_id, listing, parents)
    statement = _count_statement(MAPPED[listing.kind], shape, listing.by)
    return {tuple(by): count for *by, count in await database.rows(statement, parameters)}


@lru_cache(maxsize=CACHED_STATEMENTS)
def _count_statement(mapping: Mapped, shape: Shape, by: tuple[str, ...]) -> Prepared:
    table, groups = mapping.table, [mapping.table.c[name] for name in by]
    return Prepared(
        sa.select(*groups, sa.func.count())
        .select_from(table)
        .where(*conditions(table, shape))
        .group_by(*groups)
    )


def _filter(
    workspace_id: str, listing: Listing[Any], parents: Sequence[Parent]
) -> tuple[Shape, dict[str, Any]]:
    where = dict(listing.where)
    for index, name in enumerate(listing.by):
        values = list({parent[index] for parent in parents})
        where[name] = values if len(values) > 1 else values[0]
    shape, parameters = shape_of(where)
    return shape, {"workspace": workspace_id, **parameters}


@lru_cache(maxsize=CACHED_STATEMENTS)
def _page_statement(
    mapping: Mapped,
    projection: Projection | None,
    shape: Shape,
    by: tuple[str, ...],
    order: tuple[str, ...],
    descending: bool,
    resumes: bool,
    dialect: str,
) -> Prepared:
    table, most = mapping.table, sa.bindparam("most", type_=sa.Integer)
    if not by:
        clauses, ordering = _where_and_order(table, shape, order, descending, resumes)
        return Prepared(
            sa.select(*(projection or mapping).columns).where(*clauses).order_by(*ordering).limit(most)
        )
    inner: Any = table.alias()
    if len(by) > 1:
        # Rank keys alone, then fetch the few rows wanted: the rest of a row may be a whole email.
        clauses, ordering = _where_and_order(inner, shape, order, descending, resumes)
        rank = sa.func.row_number().over(partition_by=[inner.c[name] for name in by], order_by=ordering)
        ranked = sa.select(*inner.primary_key, rank.label("rank")).where(*clauses).subquery()
        joined = ranked.join(table, sa.and_(*(key == ranked.c[key.name] for key in table.primary_key)))
        return Prepared(sa.select(*mapping.columns).select_from(joined).where(ranked.c.rank <= most))
    # One short walk along the index for each parent, however many records it has.
    parents = each_of(table.c[by[0]], f"where_{by[0]}", dialect)
    others = tuple(condition for condition in shape if condition[0] != by[0])
    clauses, ordering = _where_and_order(inner, others, order, descending, resumes, by[0])
    page = sa.select().where(inner.c[by[0]] == parents.c.value, *clauses).order_by(*ordering).limit(most)
    source: Any
    if dialect == "sqlite":
        rows = page.add_columns(sa.literal_column("rowid")).select_from(inner).correlate(parents)
        source, joined = table, parents.join(table, sa.literal_column(f"{table.name}.rowid").in_(rows))
    else:
        source = page.add_columns(*(inner.c[name] for name in mapping.attributes)).lateral()
        joined = parents.join(source, sa.true())
    return Prepared(sa.select(*(source.c[name] for name in mapping.attributes)).select_from(joined))


def _where_and_order(
    table: sa.Table,
    shape: Shape,
    order: tuple[str, ...],
    descending: bool,
    resumes: bool,
    parent: str | None = None,
) -> tuple[list[sa.ColumnElement[bool]], list[sa.UnaryExpression[Any]]]:
    """Returns a page's conditions and its ordering."""
    clauses, keys = conditions(table, shape, parent), [table.c[name] for name in order]
    if resumes:
        last = sa.tuple_(*(sa.bindparam(f"after_{key.name}", type_=key.type) for key in keys))
        clauses.append(sa.tuple_(*keys) < last if descending else sa.tuple_(*keys) > last)
    return clauses, [key.desc() if descending else key.asc() for key in keys]
