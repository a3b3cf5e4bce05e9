"""The store of a dry run. It writes nothing, yet later files and batches see what earlier ones would add."""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from operator import attrgetter
from typing import Any, cast

from domain.deals.changes import Change
from domain.deals.deals import Deal, DealState, FieldValue
from domain.imports.imports import DeferredRun
from domain.people.people import Person
from domain.services.ports import Reader, Store, Transaction
from domain.services.timeline.directory import deciding_fields
from domain.timeline import matching
from domain.timeline.events import Event
from domain.timeline.matching import DealKey

# What matching reads: for each kind, the attribute that it is looked up by, and what tells two apart.
_KEPT: dict[type, tuple[str, Callable[[Any], object]]] = {
    Deal: ("id", attrgetter("id")),
    DealKey: ("key", attrgetter("deal_id", "key")),
    FieldValue: ("deal_id", attrgetter("deal_id", "key")),
    Event: ("external_id", attrgetter("id")),
    DeferredRun: ("deal_id", attrgetter("deal_id")),
}


class Rehearsal:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._records: dict[type, dict[str, dict[Any, Any]]] = {kind: defaultdict(dict) for kind in _KEPT}
        self._people: dict[Person, Person] = {}

    def for_events(self) -> Store:
        """Its transactions only read, so they hold up nobody."""

        @asynccontextmanager
        async def write(workspace_id: str, _subject: str | None = None) -> AsyncIterator[_Pretended]:
            async with self._store.read(workspace_id) as reader:
                yield _Pretended(self, reader, self._store)

        return cast(Store, _Overriding(self._store, write=write))

    def for_deals(self) -> Store:
        """A dry run of deals rolls its own transactions back. This notes what they logged."""

        @asynccontextmanager
        async def write(workspace_id: str, subject: str | None = None) -> AsyncIterator[Transaction]:
            async with self._store.write(workspace_id, subject) as tx:
                deciding = deciding_fields(tx.config)

                def log(*changes: Change) -> None:
                    tx.log(*changes)
                    for change in changes:
                        if not isinstance(change.after, FieldValue) or change.after.key in deciding:
                            self.keep(change.after, *matching.index_changes(change)[1])

                yield cast(Transaction, _Overriding(tx, log=log))

        return cast(Store, _Overriding(self._store, write=write))

    def keep(self, *records: object) -> None:
        for record in records:
            if isinstance(record, Event):  # without its text, or a large mailbox would fill the memory
                people = tuple(self._people.setdefault(one, one) for one in record.participants)
                record = replace(record, passages=(), participants=people, subject=None, attachments=())
            if type(record) in _KEPT:
                by, identity = _KEPT[type(record)]
                self._records[type(record)][getattr(record, by)][identity(record)] = record

    def laid_over(self, stored: list[Any], kind: type, where: dict[str, Any]) -> list[Any]:
        if kind not in _KEPT:
            return stored
        by, identity = _KEPT[kind]
        wanted = where.get(by, [])
        records = {identity(record): record for record in stored}
        for value in [wanted] if isinstance(wanted, str) else wanted:
            records |= self._records[kind].get(value, {})
        return list(records.values())


class _Overriding:
    """An object with some of its methods replaced."""

    def __init__(self, original: object, **methods: object) -> None:
        self._original = original
        vars(self).update(methods)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._original, name)


class _Pretended:
    """A transaction over a reader."""

    position = 0

    def __init__(self, rehearsal: Rehearsal, reader: Reader, store: Store) -> None:
        self.config, self.now, self.new_id, self.save = (
            reader.config,
            reader.now,
            store.new_id,
            rehearsal.keep,
        )
        self._rehearsal, self._reader = rehearsal, reader

    async def find(self, kind: type, /, **where: Any) -> list[Any]:
        return self._rehearsal.laid_over(await self._reader.find(kind, **where), kind, where)

    async def get(self, kind: type, id: str) -> Any:
        return next(iter(await self.find(kind, id=id)), None)

    async def deal_state(self, deal_id: str) -> DealState | None:
        deal = await self.get(Deal, deal_id)
        return DealState(deal) if deal else None

    def log(self, *changes: Change) -> None:
        self.save(*(change.after for change in changes))

    def delete(self, *_: object) -> None:
        """Nothing that an import deletes is read again by it."""

    enqueue = delete
