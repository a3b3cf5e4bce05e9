"""Dropping a model call once its run or backtest is no longer wanted."""

import asyncio
from collections.abc import Awaitable, Callable

from app.engines.protocol import EngineRequest, Replier
from domain.runs.runs import Reply
from domain.services.faults import report_unexpected
from domain.services.runs.runs import LeaseLost
from persistence.engine.faults import is_transient

_CHECK_SECONDS = 1


class CancellableEngine:
    """Drops the model call once `watch` raises: the work was cancelled or deleted, by whichever process."""

    def __init__(self, engine: Replier, watch: Callable[[], Awaitable[object]]) -> None:
        self.info, self._engine, self._watch = engine.info, engine, watch

    async def reply(self, request: EngineRequest) -> Reply:
        call, watch = asyncio.ensure_future(self._engine.reply(request)), asyncio.ensure_future(self._watch())
        try:
            await asyncio.wait([call, watch], return_when=asyncio.FIRST_COMPLETED)
            if watch.done():
                watch.result()
            return call.result()
        finally:
            watch.cancel()
            if call.cancel():
                await asyncio.wait([call])


async def polling(check: Callable[[], Awaitable[object]]) -> None:
    """A watch that ends only when `check` raises."""
    while True:
        await asyncio.sleep(_CHECK_SECONDS)
        await check()


def masked(error: Exception) -> str:
    """Logs a mistake of ours, and returns what users are told. An outage or a lost lease is raised again."""
    if isinstance(error, LeaseLost) or is_transient(error):
        raise error
    return report_unexpected(error).message
