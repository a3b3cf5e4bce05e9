"""Looking up the deals that events could belong to, in a few statements for a whole batch."""

from collections.abc import Collection, Iterable

from domain.deals.deals import DealState
from domain.services.ports.store import Reader, Transaction, Writes
from domain.timeline import keys, matching
from domain.timeline.events import Event
from domain.timeline.keys import DealKey, ThreadEntry
from domain.timeline.matching import DealIndex, EventMatch
from domain.workspaces.users import User


async def index_deals(tx: Transaction, writes: Writes) -> None:
    """Keeps the index by which deals are found in step with their contacts, accounts and teams."""
    for id, (before, after) in writes.deal_changes.items():
        if keys.people_changed(before, after):
            old, new = keys.keys_of_deal(before) if before else set(), keys.keys_of_deal(after)
            tx.delete(*(DealKey(id, key) for key in old - new))
            tx.save(*(DealKey(id, key) for key in new - old))


class DealDirectory:
    """Loads some deals, with only the values of their deciding fields, and matches events to them."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._index = DealIndex(reader.config)
        self.deals, self.values = self._index.deals, self._index.values

    async def load_for(
        self, events: Collection[Event], also: Collection[str] = (), with_threads: bool = True
    ) -> None:
        """Loads the deals that these events could match, and those named in `also`."""
        reader, index = self._reader, self._index
        entries = await reader.deal_keys.find(
            key={key for event in events for key in keys.keys_of_event(event)}
        )
        wanted = {key for event in events for key in keys.thread_keys(event) if with_threads}
        threads = await reader.thread_entries.find(key=wanted)
        await self.load({*also, *(entry.deal_id for entry in entries), *(entry.deal_id for entry in threads)})
        for entry in entries:
            if entry.deal_id in self.deals:  # outside a transaction, it may just have been deleted
                index.deal_ids[entry.key].add(entry.deal_id)
        self.add_threads(threads)

    async def load(self, ids: set[str]) -> None:
        reader, ids = self._reader, ids - self.deals.keys()
        self.deals.update((deal.id, deal) for deal in await reader.deals.find(id=ids))
        for value in await reader.field_values.find(deal_id=ids, key=reader.config.deciding_fields):
            self.values[value.deal_id][value.key] = value

    def add_threads(self, entries: Iterable[ThreadEntry]) -> None:
        for entry in entries:
            self._index.threads[entry.key].append(entry)

    def allows(self, deal_id: str, user: User | None) -> bool:
        deal = self.deals.get(deal_id)
        return deal is not None and matching.takes_events_from(deal, user, self._reader.config)

    def match(self, event: Event, sender: User | None) -> EventMatch:
        return matching.match(event, self._index, sender)


async def dispatch_states(reader: Reader, deal_ids: Iterable[str]) -> list[DealState]:
    """Loads the deals that still exist, by id, each with only the values that close it or gate a trigger."""
    directory = DealDirectory(reader)
    await directory.load(set(deal_ids))
    return [DealState(directory.deals[id], directory.values[id]) for id in sorted(directory.deals)]
