"""Looking up the deals that events could belong to, in a few statements for a whole batch."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from domain.deals.deals import Deal, DealState, FieldValue
from domain.services.ports.store import Reader, Transaction, Writes
from domain.timeline import matching
from domain.timeline.events import Event
from domain.workspaces.users import User


async def index_deals(tx: Transaction, writes: Writes) -> None:
    """Keeps the index by which events find their deals in step with the deals' contacts."""
    for change in writes.changes:
        stale, fresh = matching.index_changes(change)
        tx.delete(*stale)
        tx.save(*fresh)


class DealDirectory:
    """Some deals, with only the values of their deciding fields."""

    def __init__(self, reader: Reader) -> None:
        self.deals: dict[str, Deal] = {}
        self.values: dict[str, dict[str, FieldValue]] = defaultdict(dict)
        self._reader = reader
        self._index: dict[str, set[str]] = defaultdict(set)
        self._closed: set[str] = set()

    async def load_for(self, events: Iterable[Event], also: Collection[str] = ()) -> None:
        """The deals that these events could match, and those named in `also`."""
        keys = {key for event in events for key in matching.keys_of_event(event)}
        entries = await self._reader.deal_keys.find(key=keys)
        await self.load({*also, *(entry.deal_id for entry in entries)})
        for entry in entries:
            if entry.deal_id in self.deals:  # outside a transaction, it may just have been deleted
                self._index[entry.key].add(entry.deal_id)

    async def load(self, ids: set[str]) -> None:
        reader, ids = self._reader, ids - self.deals.keys()
        deals = await reader.deals.find(id=ids)
        keys = sorted(reader.config.deciding_fields)
        for value in await reader.field_values.find(deal_id=ids, key=keys):
            self.values[value.deal_id][value.key] = value
        for deal in deals:
            self.deals[deal.id] = deal
            playbook = reader.config.playbooks.get(deal.playbook_id)
            if playbook and playbook.is_closed(DealState(deal, self.values[deal.id])):
                self._closed.add(deal.id)

    def allows(self, deal_id: str, *users: User) -> bool:
        deal = self.deals.get(deal_id)
        return deal is not None and all(matching.takes_events_from(deal, user) for user in users)

    def candidates(self, event: Event, user: User) -> list[str]:
        """As if the deals that the user may not work on did not exist."""
        return matching.candidates(
            event.participants,
            self._index,
            lambda id: self.allows(id, user),
            lambda id: id not in self._closed,
        )

    def match(self, event: Event, user: User) -> str | None:
        ids = self.candidates(event, user)
        return ids[0] if len(ids) == 1 else None


async def dispatch_states(reader: Reader, deal_ids: Iterable[str]) -> list[DealState]:
    """The deals that still exist, by id, each with only the values that close it or gate a trigger."""
    directory = DealDirectory(reader)
    await directory.load(set(deal_ids))
    return [DealState(directory.deals[id], directory.values[id]) for id in sorted(directory.deals)]
