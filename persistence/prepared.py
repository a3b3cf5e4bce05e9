"""Statements that run often. Each is compiled once and run on the driver, at a fraction of SQLAlchemy's cost."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.types import TypeDecorator

Rows = Sequence[Sequence[Any]]
Parameters = Mapping[str, Any]
_Convert = Callable[[Any], Any]


class Prepared:
    """Its SQL must not depend on its parameters: for a list, use `columns.among`, not `in_`."""

    def __init__(self, statement: sa.ClauseElement) -> None:
        self.statement = statement
        self._forms: dict[str, _Form] = {}

    def form(self, dialect: sa.Dialect) -> "_Form":
        return self._forms.get(dialect.name) or self._forms.setdefault(
            dialect.name, _compiled(self.statement, dialect)
        )


@dataclass(frozen=True, slots=True)
class _Form:
    sql: str
    constants: Parameters
    binds: Sequence[tuple[str, _Convert | None]]
    decoders: Sequence[_Convert | None]

    def arguments(self, parameters: Parameters) -> list[Any]:
        given = {**self.constants, **parameters} if self.constants else parameters
        return [encode(given[name]) if encode else given[name] for name, encode in self.binds]

    def decoded(self, rows: Rows) -> Rows:
        if not rows or not any(self.decoders):
            return rows
        columns = zip(self.decoders, zip(*rows, strict=True), strict=True)
        return list(
            zip(*[map(decode, column) if decode else column for decode, column in columns], strict=True)
        )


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

    async def rows(self, statement: Prepared, parameters: Parameters) -> Rows:
        form = statement.form(self.dialect)
        if self._is_sqlite:
            return form.decoded(await self._connection.execute_fetchall(form.sql, form.arguments(parameters)))
        return form.decoded(await self._connection.fetch(form.sql, *form.arguments(parameters)))

    async def run_each(self, statement: Prepared, each: Sequence[Parameters]) -> None:
        form = statement.form(self.dialect)
        await self._connection.executemany(form.sql, list(map(form.arguments, each)))

    async def close(self) -> None:
        await self._connection.close()

    @staticmethod
    async def of(connection: AsyncConnection) -> "Driver":
        """It takes part in the connection's transaction, which must have run a statement already."""
        return Driver((await connection.get_raw_connection()).driver_connection, connection.dialect)
