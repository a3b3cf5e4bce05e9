"""Following a workspace's change log. One reader per workspace serves all of a process's subscribers."""

import asyncio
import logging
from bisect import bisect_right
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass
from operator import attrgetter

from domain.common.caches import bytes_held
from domain.common.limits import MB
from domain.deals.changes import Change, ChangeKind
from persistence.engine.notifier import Commit
from persistence.queries.pages import Listing, encode_cursor, pages
from persistence.store import SqlStore

_BATCH = 200
# Recent changes stay in memory, up to both bounds. A subscriber further behind reads the database.
_KEPT = 1_000
_KEPT_BYTES = 16 * MB
_POLL_SECONDS = 0.5

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class FeedBatch:
    changes: list[Change]
    config_version: int


class _Tail:
    """Holds every change of a run in (start, end]."""

    def __init__(self, position: int, config_version: int) -> None:
        self.start = self.end = position
        self.config_version = config_version
        self.changes: list[Change] = []
        self._sizes: list[int] = []  # of each change, in bytes
        self.followers = 0
        self.hint = asyncio.Event()
        self.moved = asyncio.Event()

    def add(self, changes: list[Change]) -> None:
        """Appends changes, and forgets the oldest if there are then too many."""
        self.changes += changes
        self._sizes += map(bytes_held, changes)
        excess, dropped = sum(self._sizes) - _KEPT_BYTES, 0
        while excess > 0 or len(self.changes) - dropped > _KEPT:
            excess -= self._sizes[dropped]
            self.start = self.changes[dropped].position
            dropped += 1
        del self.changes[:dropped], self._sizes[:dropped]

    def clear(self) -> None:
        self.start, self.changes, self._sizes = self.end, [], []


class ChangeFeed:
    def __init__(self, store: SqlStore) -> None:
        self._store = store
        self._tails: dict[str, tuple[_Tail, asyncio.Task[None]]] = {}
        store.notifier.listeners.append(self._on_commit)

    async def follow(
        self, workspace_id: str, after: int, deal_id: str | None
    ) -> AsyncGenerator[FeedBatch, None]:
        """Yields what runs did after a position, with no gap or repeat.

        An empty batch marks a new configuration.
        """
        if workspace_id not in self._tails:
            new = _Tail(*await self._store.head(workspace_id))
            if workspace_id not in self._tails:
                self._tails[workspace_id] = new, asyncio.create_task(self._keep_up(workspace_id, new))
        tail, reader = self._tails[workspace_id]
        tail.followers += 1
        version = 0
        try:
            if after < tail.end:
                await self._until_current(workspace_id, tail)
            while True:
                if after < tail.start:
                    logged, after = await self._read(workspace_id, after, tail.start, deal_id)
                    changes = [change for change in logged if change.run_id]
                elif after < tail.end or version != tail.config_version:
                    unseen = tail.changes[bisect_right(tail.changes, after, key=attrgetter("position")) :]
                    changes = [change for change in unseen if deal_id in (None, change.deal_id)]
                    after = max(after, tail.end)
                else:
                    await tail.moved.wait()
                    continue
                if changes or version != tail.config_version:
                    version = tail.config_version
                    yield FeedBatch(changes, version)
        finally:
            tail.followers -= 1
            if not tail.followers:
                del self._tails[workspace_id]
                reader.cancel()

    async def _until_current(self, workspace_id: str, tail: _Tail) -> None:
        """Waits until the tail has seen all that is committed, lest it replay what another process just erased."""
        position, _ = await self._store.head(workspace_id)
        while tail.end < position:
            tail.hint.set()
            await tail.moved.wait()

    def _on_commit(self, commit: Commit) -> None:
        if commit.workspace_id in self._tails:
            self._tails[commit.workspace_id][0].hint.set()

    async def _keep_up(self, workspace_id: str, tail: _Tail) -> None:
        while True:
            tail.hint.clear()
            try:
                await self._catch_up(workspace_id, tail)
            except Exception as error:
                log.warning("Cannot read the change log: %s", type(error).__name__)
            with suppress(TimeoutError):
                await asyncio.wait_for(tail.hint.wait(), _POLL_SECONDS)

    async def _catch_up(self, workspace_id: str, tail: _Tail) -> None:
        position, version = await self._store.head(workspace_id)
        while tail.end < position or tail.config_version != version:
            logged, tail.end = await self._read(workspace_id, tail.end, position, None)
            tail.add([change for change in logged if change.run_id])
            if any(change.kind in (ChangeKind.DEAL_DELETED, ChangeKind.TEXT_ERASED) for change in logged):
                tail.clear()  # some of them have gone from the log, or were rewritten there
            tail.config_version = version
            moved, tail.moved = tail.moved, asyncio.Event()
            moved.set()

    async def _read(
        self, workspace_id: str, after: int, until: int, deal_id: str | None
    ) -> tuple[list[Change], int]:
        """Returns the next changes in (after, until], and the position up to which they are complete."""
        listing = Listing(Change, order=("position",), where=(("deal_id", deal_id),) if deal_id else ())
        page = (
            await pages(self._store.database, workspace_id, listing, [()], _BATCH, encode_cursor([after]))
        )[()]
        reached = min(page[-1].position, until) if len(page) == _BATCH else until
        return [change for change in page if change.position <= reached], reached
