"""Statements that run often. Each is compiled once and run on the driver, at a fraction of SQLAlchemy's cost."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise, starmap
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.types import TypeDecorator

from persistence.engine.read_budget import ReadBudget

# How many each cache of statements keeps. They hold no values, so their count bounds their size.
CACHED_STATEMENTS = 128

Rows = Sequence[Sequence[Any]]
Parameters = Mapping[str, Any]
_Convert = Callable[[Any], Any]
_Decoders = Sequence[_Convert | None]


class Prepared:
    """A statement that is compiled once and run many times.

    Its SQL must not depend on its parameters: for a list, use `columns.among`, not `in_`.
    """

    def __init__(self, statement: sa.ClauseElement) -> None:
        self.statement = statement
        self._forms: dict[str, _Form] = {}

    def form(self, dialect: sa.Dialect) -> "_Form":
        if dialect.name not in self._forms:
            self._forms[dialect.name] = _compiled(self.statement, dialect)
        return self._forms[dialect.name]

    def decoded(self, rows: Rows, decoders: _Decoders) -> Rows:
        if not rows or not any(decoders):
            return rows
        columns = zip(decoders, zip(*rows, strict=True), strict=True)
        return list(
            zip(*[map(decode, column) if decode else column for decode, column in columns], strict=True)
        )

    @cached_property
    def measured(self) -> "Prepared":
        """A form of the statement that keeps to a read budget.

        It is for PostgreSQL, which knows a text's size without reading it. Each row gains the size of them all,
        and if that is over `read_budget`, only one row is sent.
        """
        found = self.statement.subquery()  # type: ignore[attr-defined]
        texts = (c for c in found.c if isinstance(getattr(c.type, "impl_instance", c.type), sa.Text))
        size = sum((sa.func.coalesce(sa.func.octet_length(text), 0) for text in texts), sa.literal(0))
        sized = sa.select(found, sa.func.sum(size).over(), sa.func.row_number().over()).subquery()
        *columns, total, number = sized.c
        fits = total <= sa.bindparam("read_budget", type_=sa.BigInteger)
        return Prepared(sa.select(*columns, total).where(fits | (number == 1)))


class PreparedUnion(Prepared):
    """Several selects in one round trip. Its result is each one's rows, in no order."""

    def __init__(self, *selects: sa.Select[Any]) -> None:
        # A row has its select's number, then every select's columns, of which only its own are filled.
        parts = [select.subquery() for select in selects]
        columns = [column for part in parts for column in part.c]
        padded = (
            sa.select(
                sa.literal_column(str(number)),
                *((c if c.table is part else sa.cast(None, c.type)).label(None) for c in columns),
            )
            for number, part in enumerate(parts)
        )
        super().__init__(sa.union_all(*padded))
        self._spans = list(starmap(slice, pairwise(accumulate((len(part.c) for part in parts), initial=1))))

    def decoded(self, rows: Rows, decoders: _Decoders) -> Rows:
        spans, decoded = self._spans, super().decoded
        parts: list[list[Sequence[Any]]] = [[] for _ in spans]
        for row in rows:
            parts[row[0]].append(row[spans[row[0]]])
        return [decoded(part, decoders[span]) for part, span in zip(parts, spans, strict=True)]


@dataclass(frozen=True, slots=True)
class _Form:
    sql: str
    constants: Parameters
    binds: Sequence[tuple[str, _Convert | None]]
    decoders: _Decoders

    def arguments(self, parameters: Parameters) -> list[Any]:
        given = {**self.constants, **parameters} if self.constants else parameters
        return [encode(given[name]) if encode else given[name] for name, encode in self.binds]


def _compiled(statement: Any, dialect: sa.Dialect) -> _Form:
    compiled = statement.compile(dialect=dialect)
    binds = {name: compiled.binds[name] for name in compiled.positiontup}
    types = [column.type.dialect_impl(dialect) for column in statement.exported_columns]
    return _Form(
        compiled.string,
        {name: bind.value for name, bind in binds.items() if not bind.required},
        [
            (name, binds[name].type.dialect_impl(dialect).bind_processor(dialect))
            for name in compiled.positiontup
        ],
        # asyncpg decodes the built-in types itself.
        [
            type_.result_processor(dialect, None)
            if dialect.name == "sqlite" or isinstance(type_, TypeDecorator)
            else None
            for type_ in types
        ],
    )


class Driver:
    """A connection of asyncpg or aiosqlite."""

    def __init__(self, connection: Any, dialect: sa.Dialect) -> None:
        self._connection, self.dialect = connection, dialect
        self._is_sqlite = dialect.name == "sqlite"

    @property
    def is_lost(self) -> bool:
        return not self._is_sqlite and self._connection.is_closed()

    async def rows(
        self, statement: Prepared, parameters: Parameters, read_budget: ReadBudget | None = None
    ) -> Rows:
        form = statement.form(self.dialect)
        if read_budget:
            rows = await self._rows_within(statement, parameters, read_budget)
        elif self._is_sqlite:
            rows = await self._connection.execute_fetchall(form.sql, form.arguments(parameters))
        else:
            rows = await self._connection.fetch(form.sql, *form.arguments(parameters))
        return statement.decoded(rows, form.decoders)

    async def _rows_within(
        self, statement: Prepared, parameters: Parameters, read_budget: ReadBudget
    ) -> Rows:
        if not self._is_sqlite:
            form = statement.measured.form(self.dialect)
            arguments = form.arguments({**parameters, "read_budget": read_budget.left})
            rows = await self._connection.fetch(form.sql, *arguments)
            read_budget.take(rows[0][-1] if rows else 0)
            return [row[:-1] for row in rows]

        def counted(_: object, row: Sequence[Any]) -> Sequence[Any]:
            read_budget.take(sum([len(value) for value in row if type(value) is str]))
            return row

        form = statement.form(self.dialect)
        async with self._connection.execute(form.sql, form.arguments(parameters)) as cursor:
            cursor.row_factory = counted
            return list(await cursor.fetchall())

    async def run_each(self, statement: Prepared, each: Sequence[Parameters]) -> None:
        form = statement.form(self.dialect)
        await self._connection.executemany(form.sql, list(map(form.arguments, each)))

    async def insert(self, statement: Prepared, columns: Mapping[str, Iterable[Any]]) -> None:
        """Runs an INSERT for each row of these columns, which are all of its parameters."""
        form = statement.form(self.dialect)
        encoded = (map(encode, columns[name]) if encode else columns[name] for name, encode in form.binds)
        await self._connection.executemany(form.sql, list(zip(*encoded, strict=True)))

    async def close(self) -> None:
        await self._connection.close()

    @staticmethod
    async def of(connection: AsyncConnection) -> "Driver":
        """Returns a driver that takes part in the connection's transaction, which must have run a statement."""
        return Driver((await connection.get_raw_connection()).driver_connection, connection.dialect)
