"""Every record of a workspace, as it stood at one moment."""

from collections.abc import AsyncIterator
from typing import Any

import sqlalchemy as sa

from persistence.engine.database import Database
from persistence.engine.mapping import MAPPED, in_workspace

_ROWS_HELD = 100  # a row may be a whole email


async def every_record(database: Database, workspace_id: str) -> AsyncIterator[Any]:
    """Yields all of a workspace's records, table by table, parents first."""
    async with database.snapshot() as connection:
        for mapping in MAPPED.values():
            statement = sa.select(*mapping.columns).where(in_workspace(mapping.table))
            ordered = statement.order_by(*mapping.table.primary_key)
            result = await connection.stream(ordered, {"workspace": workspace_id})
            async for rows in result.partitions(_ROWS_HELD):
                for record in mapping.records(rows):
                    yield record
