"""Write locks on PostgreSQL, taken so that one slow transaction holds up only those that need what it holds.

A transaction shares its workspace's lock and takes its subjects' alone, or else takes the workspace's alone.
PostgreSQL grants locks in order, so everyone would wait behind a transaction that waits for many. Such a
transaction therefore queues only briefly, then lets go of its connection until the holders have ended.
"""

import asyncio
import zlib
from collections import defaultdict
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from domain.services.ports.store import WORKSPACE

_FIRST_PATIENCE_MS, _MOST_PATIENCE_MS = 20, 5_000
_FIRST_POLL_SECONDS, _LONGEST_POLL_SECONDS = 0.01, 0.25
_LOCK_NOT_AVAILABLE = "55P03"

_SHARE_WORKSPACE = sa.text("SELECT pg_advisory_xact_lock_shared(:workspace, 0)")
_LOCK_WORKSPACE = sa.text("SELECT pg_advisory_xact_lock(:workspace, 0)")
_LOCK_SUBJECT = sa.text(
    "SELECT pg_advisory_xact_lock_shared(:workspace, 0), pg_advisory_xact_lock(CAST(:subject AS bigint))"
)
_LOCK_SUBJECTS = sa.text(
    "SELECT count(pg_advisory_xact_lock(key)) FROM unnest(CAST(:keys AS bigint[])) AS key"
)
_SET_PATIENCE = sa.text("SELECT set_config('lock_timeout', :milliseconds, true)")
_HOLDERS = sa.text(
    "SELECT virtualtransaction FROM pg_locks WHERE locktype = 'advisory' AND granted "
    "AND (CAST(classid AS bigint) << 32 | CAST(objid AS bigint)) = ANY(CAST(:keys AS bigint[]))"
)


class PostgresLocks:
    def __init__(self, writer: AsyncEngine, reader: AsyncEngine, connections: int) -> None:
        self._writer, self._reader = writer, reader
        # A workspace leaves some connections for the others, however many of its writes are waiting.
        share = connections - max(connections // 4, 1)
        self._shares: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(share))
        self._queues: WeakValueDictionary[tuple[str, frozenset[str]], asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def transaction(
        self, workspace_id: str, subjects: Collection[str]
    ) -> AsyncIterator[AsyncConnection]:
        wanted, patience = frozenset(subjects), _FIRST_PATIENCE_MS
        # Those of this process that want the same subjects wait here, without a connection.
        queue = self._queues.setdefault((workspace_id, wanted), asyncio.Lock()) if wanted else asyncio.Lock()
        async with queue:
            while True:
                async with self._shares[workspace_id], self._writer.begin() as connection:
                    if await _lock(connection, workspace_id, wanted, patience):
                        yield connection
                        return
                    await connection.rollback()
                await self._until_released(workspace_id, wanted)
                # The holders have ended, so they were busy rather than stuck, and are worth a longer wait.
                patience = min(2 * patience, _MOST_PATIENCE_MS)

    async def _until_released(self, workspace_id: str, subjects: frozenset[str]) -> None:
        """Waits until the transactions that hold any of these locks now have ended."""
        keys = [_key(workspace_id) << 32] if WORKSPACE in subjects else [_key(name) for name in subjects]
        holders, seconds = await self._holders(keys), _FIRST_POLL_SECONDS
        while holders:
            await asyncio.sleep(seconds)
            holders &= await self._holders(keys)
            seconds = min(2 * seconds, _LONGEST_POLL_SECONDS)

    async def _holders(self, keys: list[int]) -> set[str]:
        async with self._reader.connect() as connection:
            return set(await connection.scalars(_HOLDERS, {"keys": keys}))


async def _lock(
    connection: AsyncConnection, workspace_id: str, subjects: frozenset[str], patience_ms: int
) -> bool:
    """Takes the locks, or returns False if it would have to keep others waiting for longer than its patience."""
    workspace, keys = {"workspace": _key(workspace_id)}, sorted(map(_key, subjects))
    if WORKSPACE not in subjects:
        if len(keys) == 1:  # whoever queues behind this one wants the same subject anyway
            await connection.execute(_LOCK_SUBJECT, workspace | {"subject": keys[0]})
            return True
        await connection.execute(_SHARE_WORKSPACE, workspace)
        if not keys:
            return True
    await connection.execute(_SET_PATIENCE, {"milliseconds": str(patience_ms)})
    try:
        if WORKSPACE in subjects:
            await connection.execute(_LOCK_WORKSPACE, workspace)
        else:
            await connection.execute(_LOCK_SUBJECTS, {"keys": keys})
        await connection.execute(_SET_PATIENCE, {"milliseconds": "0"})
    except sa.exc.DBAPIError as error:
        if getattr(error.orig, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
            return False
        raise
    return True


def _key(name: str) -> int:
    """Hashes a name to a lock's number. Two names with one number only wait for each other."""
    return zlib.crc32(name.encode(errors="replace")) - 2**31
