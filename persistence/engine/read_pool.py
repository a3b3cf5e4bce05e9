"""Connections for prepared reads. Taking one from SQLAlchemy's pool or asyncpg's costs more than the read."""

import asyncio
from collections.abc import Awaitable, Callable

from persistence.engine.prepared import Driver, Parameters, Prepared, Rows
from persistence.engine.read_budget import ReadBudget


class ReadPool:
    def __init__(self, connect: Callable[[], Awaitable[Driver]], most: int) -> None:
        self._connect = connect
        self._free = asyncio.Semaphore(most)
        self._idle: list[Driver] = []
        self._closed = False

    async def rows(
        self, statement: Prepared, parameters: Parameters, read_budget: ReadBudget | None = None
    ) -> Rows:
        async with self._free:
            while self._idle and self._idle[-1].is_lost:
                self._idle.pop()
            driver = self._idle.pop() if self._idle else await self._connect()
            try:
                return await driver.rows(statement, parameters, read_budget)
            finally:
                self._idle.append(driver)
                if self._closed:
                    await self.close()

    async def close(self) -> None:
        """Closes the idle connections. Those in use close when their reads end."""
        self._closed = True
        while self._idle:
            await self._idle.pop().close()
