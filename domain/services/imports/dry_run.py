"""A dry run of an import, which does just what the real one would and rolls each transaction back."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from domain.deals.deals import Deal, FieldValue
from domain.imports.imports import DeferredRun
from domain.people.people import Person
from domain.services.ports.store import Transaction
from domain.timeline import keys
from domain.timeline.events import Event
from domain.timeline.keys import DealKey, ThreadEntry


class ImportDryRun:
    """Remembers what matching needs of each undone batch, and puts it back for a later batch that needs it."""

    def __init__(self) -> None:
        self._of_deal: dict[str, dict[object, object]] = defaultdict(
            dict
        )  # records, by what tells them apart
        self._deal_ids: dict[str, set[str]] = defaultdict(set)  # by the key that finds them
        self._events: dict[str, dict[str, Event]] = defaultdict(dict)  # by external id, then by id
        self._by_id: dict[str, Event] = {}
        self._threads: dict[str, set[ThreadEntry]] = defaultdict(set)  # by key
        self._people: dict[Person, Person] = {}

    async def remember(self, tx: Transaction) -> None:
        """Keeps in memory what a transaction wrote.

        Call it last in a transaction that will be rolled back.
        """
        await tx.react()
        for record in tx.writes.records:
            match record:
                case Deal():
                    self._of_deal[record.id][Deal] = record
                case DeferredRun():
                    self._of_deal[record.deal_id][DeferredRun] = record
                case FieldValue() if record.key in tx.config.deciding_fields:
                    self._of_deal[record.deal_id][FieldValue, record.key] = record
                case DealKey():
                    self._of_deal[record.deal_id][record] = record
                    self._deal_ids[record.key].add(record.deal_id)
                case Event(external_id=str(external_id)):
                    self._events[external_id][record.id] = self._by_id[record.id] = self._without_text(record)
                case ThreadEntry():
                    self._threads[record.key].add(record)

    async def restore_for(self, tx: Transaction, events: Sequence[Event], named: Iterable[str]) -> None:
        """Saves again the earlier copies of these events, and the deals that they name or could match."""
        ids = {
            id for event in events for id in (event.external_id, event.meeting and event.meeting.uid) if id
        }
        copies = [copy for id in ids for copy in self._events.get(id, {}).values()]
        wanted = {key for event in (*events, *copies) for key in keys.keys_of_event(event)}
        deal_ids = {id for key in wanted for id in self._deal_ids.get(key, ())}
        deal_ids |= {entry.deal_id for entry in await tx.deal_keys.find(key=wanted)}
        threads = [
            entry
            for event in events
            for key in keys.thread_keys(event)
            for entry in self._threads.get(key, ())
        ]
        deal_ids |= {entry.deal_id for entry in threads}
        copies += [self._by_id[entry.event_id] for entry in threads if entry.event_id in self._by_id]
        self.restore_deals(tx, {*named, *deal_ids, *(copy.deal_id for copy in copies if copy.deal_id)})
        tx.save(*copies, *(entry for entry in threads if entry.event_id in self._by_id))

    def deals(self) -> list[Deal]:
        """Lists the deals that the import would have made or changed so far."""
        records = (of_deal.get(Deal) for of_deal in self._of_deal.values())
        return [record for record in records if isinstance(record, Deal)]

    def restore_deals(self, tx: Transaction, deal_ids: Iterable[str]) -> None:
        tx.save(*(record for id in deal_ids for record in self._of_deal.get(id, {}).values()))

    def _without_text(self, event: Event) -> Event:
        """Keeps a large mailbox from filling the memory."""
        people = tuple(self._people.setdefault(one, one) for one in event.participants)
        return replace(event, passages=(), participants=people, subject=None, attachments=())
