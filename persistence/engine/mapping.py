"""How a domain record maps to a table: a column per attribute, and the workspace that it belongs to."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import starmap
from operator import attrgetter
from typing import Any, get_type_hints

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from persistence.engine.columns import TEXT, column_for
from persistence.engine.prepared import Prepared

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)


@dataclass(frozen=True, eq=False)
class Mapped:
    """A record class and the table that stores it."""

    kind: type
    table: sa.Table
    attributes: Mapping[str, Any]  # with their types
    key: tuple[str, ...]
    derived: Mapping[str, Callable[[Any], Any]]

    @property
    def columns(self) -> list[sa.Column[Any]]:
        """The columns, in the order of the record's constructor."""
        return [self.table.c[name] for name in self.attributes]

    @cached_property
    def values_of(self) -> Callable[[object], tuple[Any, ...]]:
        return attrgetter(*self.attributes)

    @cached_property
    def key_of(self) -> Callable[[object], Hashable]:
        return attrgetter(*self.key)

    def records(self, rows: Iterable[Sequence[Any]]) -> list[Any]:
        return list(starmap(self.kind, rows))

    def row(self, record: object, workspace_id: str) -> dict[str, Any]:
        row = dict(zip(self.attributes, self.values_of(record), strict=True), workspace_id=workspace_id)
        for name, derive in self.derived.items():
            row[name] = derive(record)
        return row

    def by_column(self, records: Collection[object], workspace_id: str) -> dict[str, Iterable[Any]]:
        """Gives the records' values column by column, which takes far fewer steps than a row at a time."""
        own = zip(self.attributes, zip(*map(self.values_of, records), strict=True), strict=True)
        derived = {name: map(derive, records) for name, derive in self.derived.items()}
        return {"workspace_id": [workspace_id] * len(records), **dict(own), **derived}


MAPPED: dict[type, Mapped] = {}


def mapped(
    kind: type,
    name: str,
    *,
    key: Sequence[str] = ("id",),
    belongs_to: Mapping[str, str] | None = None,
    indexes: Sequence[Sequence[str]] = (),
    unique: Sequence[Sequence[str]] = (),
    derived: Mapping[str, tuple[Any, Callable[[Any], Any]]] | None = None,
) -> sa.Table:
    """Defines the table that stores a record class, with a column for each attribute.

    `belongs_to` names, by column, the table whose row takes this one with it when deleted.

    `derived` adds columns for sorting and filtering, each with its type and how to compute it.
    """
    hints, derived = get_type_hints(kind), derived or {}
    table = sa.Table(
        name,
        metadata,
        sa.Column("workspace_id", TEXT, nullable=False),
        *(column_for(attribute, hint) for attribute, hint in hints.items()),
        *(column_for(column, hint) for column, (hint, _) in derived.items()),
        sa.PrimaryKeyConstraint(*key),
        *(
            sa.ForeignKeyConstraint([column], [f"{parent}.id"], ondelete="CASCADE")
            for column, parent in (belongs_to or {}).items()
        ),
        *(sa.Index(None, *columns) for columns in indexes),
        *(sa.UniqueConstraint(*columns) for columns in unique),
    )
    own_key = tuple(column for column in key if column != "workspace_id")
    MAPPED[kind] = Mapped(kind, table, hints, own_key, {c: derive for c, (_, derive) in derived.items()})
    return table


def in_workspace(table: sa.Table) -> sa.ColumnElement[bool]:
    return table.c.workspace_id == sa.bindparam("workspace")


def insert_into(table: sa.Table, dialect: str) -> sqlite.Insert | postgresql.Insert:
    """Starts an INSERT that can take an ON CONFLICT clause."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


@cache
def upsert(mapping: Mapped, dialect: str) -> Prepared:
    insert = insert_into(mapping.table, dialect)
    keys = list(mapping.table.primary_key)
    changing = {c.name: insert.excluded[c.name] for c in mapping.table.c if not c.primary_key}
    return Prepared(insert.on_conflict_do_update(index_elements=keys, set_=changing))


@cache
def deletion(mapping: Mapped) -> Prepared:
    table = mapping.table
    own = (table.c[name] == sa.bindparam(name) for name in mapping.key)
    return Prepared(table.delete().where(in_workspace(table), *own))
