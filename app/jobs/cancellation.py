"""What runs and backtests share in driving an agent."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable

from app.engines.protocol import Engine, EngineRequest
from domain.runs.runs import Reply
from domain.services.runs.runs import LeaseLost
from persistence.engine.faults import is_transient

_CHECK_SECONDS = 1

log = logging.getLogger(__name__)


class CancellableEngine:
    """Drops the model call once `watch` raises: the work was cancelled or deleted, by whichever process."""

    def __init__(self, engine: Engine, watch: Callable[[], Awaitable[object]]) -> None:
        self.name, self._engine, self._watch = engine.name, engine, watch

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

    async def close(self) -> None:
        """The engine is shared, and its owner closes it."""


async def polling(check: Callable[[], Awaitable[object]]) -> None:
    """A watch that ends only when `check` raises."""
    while True:
        await asyncio.sleep(_CHECK_SECONDS)
        await check()


def masked(error: Exception, where: str) -> str:
    """Logs a fault of ours and returns what users are told. Anything else goes on up."""
    if isinstance(error, LeaseLost) or is_transient(error):
        raise error
    error_id = secrets.token_hex(8)
    log.error("Unexpected error %s in %s", error_id, where, exc_info=error)
    return f"Unexpected error. Its id in the server's log is {error_id}."
