"""The events that wait in the inbox: matching them again, and discarding them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

from domain.common.errors import found
from domain.deals.changes import ChangeKind
from domain.deals.deals import Deal
from domain.imports.imports import BATCH_EVENTS
from domain.people.blocking import is_blocked
from domain.people.sides import with_sides
from domain.services.batching import batches, isolating_faults
from domain.services.locking import locking_what_is_found
from domain.services.ports import Ports
from domain.services.ports.store import Reader, Transaction, Writes
from domain.services.runs.timers import set_timer
from domain.services.timeline.directory import DealDirectory
from domain.services.timeline.timelines import TimelineWriter
from domain.timeline import inbox, ingest, keys
from domain.timeline.events import Event, in_order
from domain.timeline.inbox import DiscardedEvent
from domain.timeline.keys import ThreadEntry
from domain.timeline.matching import EventMatch
from domain.workspaces import access
from domain.workspaces.config import Config
from domain.workspaces.users import Actor, Role
from domain.workspaces.writers import SYSTEM, writer_of

MATCH_INBOX_WORKFLOW = "match-inbox"
# By then, an event that was being put in the inbox beside the change has been committed too.
SETTLING = timedelta(seconds=1)


async def match_inbox_after_changes(tx: Transaction, writes: Writes) -> None:
    """Has a worker match the inbox again, if a change to a deal or its threads could decide an event."""
    changed = [
        id
        for id, (before, after) in writes.deal_changes.items()
        if before is None or _matched_by(before) != _matched_by(after)
    ]
    deal_ids = set(changed if changed and await _any_waiting(tx) else ())
    clues: dict[str, set[str]] = defaultdict(set)  # the deals that each key of the inbox would lead to
    for entry in writes.saved(ThreadEntry):
        clues[entry.key].add(entry.deal_id)
    for change in writes.changes:
        if change.kind is ChangeKind.FIELD_WRITTEN and change.key in tx.config.deciding_fields:
            clues[inbox.candidate_key(change.deal_id or "")].add(change.deal_id or "")
        elif change.kind in (ChangeKind.DEAL_DELETED, ChangeKind.EVENT_DELETED):
            deal_id = change.deal_id or change.key or ""
            clues[inbox.candidate_key(deal_id)].add(deal_id)
    deal_ids.update(id for waiting in await tx.inbox_keys.find(key=clues.keys()) for id in clues[waiting.key])
    if deal_ids:
        match_inbox_soon(tx, deal_ids)


def match_inbox_soon(tx: Transaction, deal_ids: Collection[str]) -> None:
    set_timer(tx, MATCH_INBOX_WORKFLOW, *sorted(deal_ids), at=tx.now + SETTLING)


async def match_inbox_for_deals(ports: Ports, workspace_id: str, deal_ids: Sequence[str]) -> None:
    """Matches again the waiting events that these deals fit now, or were candidates for."""
    async with ports.store.read(workspace_id) as reader:
        wanted = {key for deal in await reader.deals.find(id=deal_ids) for key in keys.routing_keys(deal)}
        wanted |= {entry.key for entry in await reader.thread_entries.find(deal_id=deal_ids)}
        wanted |= set(map(inbox.candidate_key, deal_ids))
        event_ids = await waiting_ids(reader, wanted)
    await match_again(ports, workspace_id, event_ids)


async def match_inbox(ports: Ports, actor: Actor, event_ids: Sequence[str] | None = None) -> int:
    """Matches the actor's waiting events now, without waiting for a worker. Says how many found their deal."""
    access.require_role(actor, Role.MEMBER)
    async with ports.store.write(actor) as tx:
        ids = await waiting_ids(tx, [inbox.reader_key(actor.user.id)]) if event_ids is None else event_ids
    return await match_again(ports, actor.workspace_id, ids, actor)


async def discard_event(ports: Ports, actor: Actor, event_id: str) -> None:
    async with ports.store.read(actor.workspace_id) as reader:
        subject = subject_of(await waiting_event(reader, actor, event_id))
    async with ports.store.write(actor, subject) as tx:
        event = await waiting_event(tx, actor, event_id)
        access.require_role(actor, Role.MEMBER)
        tx.delete(event)
        if event.external_id:
            user_ids = {actor.user.id, event.sender_id or actor.user.id}
            if event.sender_id is None:  # the command line sent it in, as an admin
                user_ids |= {user.id for user in tx.config.users.values() if user.role is Role.ADMIN}
            tx.save(*(DiscardedEvent(event.external_id, user_id, tx.now) for user_id in user_ids))


async def latest_waiting(ports: Ports, actor: Actor, most: int) -> list[Event]:
    """Gives the waiting events that the actor may read, newest first."""
    async with ports.store.read(actor.workspace_id) as reader:
        entries = await reader.inbox_keys.latest("occurred_at", most, key=inbox.reader_key(actor.user.id))
        events = await reader.events.find(id=[entry.event_id for entry in entries])
    seen = (event for event in events if not event.deal_id and inbox.sees(actor, reader.config, event))
    return sorted(seen, key=lambda event: (event.occurred_at, event.id), reverse=True)


async def suggested_deals(ports: Ports, actor: Actor, events: Sequence[Event]) -> dict[Event, list[str]]:
    """Gives, for each waiting event, the ids of the deals that it may belong to and the actor works on."""
    async with ports.store.read(actor.workspace_id) as reader:
        directory = DealDirectory(reader)
        await directory.load_for(events)

    def suggestions(event: Event) -> list[str]:
        match = directory.match(event, None)
        ids = [match.deal_id] if match.deal_id else match.suggestions
        return [id for id in ids if directory.allows(id, actor.user)]

    return {event: suggestions(event) for event in events}


async def waiting_event(reader: Reader, actor: Actor, event_id: str) -> Event:
    event = await reader.get(Event, event_id)
    visible = event if event and not event.deal_id and inbox.sees(actor, reader.config, event) else None
    return found(visible, "event in the inbox", "event_id")


async def waiting_ids(reader: Reader, wanted: Collection[str]) -> list[str]:
    """Finds the waiting events that have any of these keys, oldest first."""
    entries = sorted(await reader.inbox_keys.find(key=wanted), key=lambda entry: entry.occurred_at)
    return list(dict.fromkeys(entry.event_id for entry in entries))


def subject_of(event: Event) -> str:
    """Names what to lock before changing a waiting event."""
    return event.external_id or event.id


@dataclass(frozen=True, slots=True)
class Rematch:
    """A waiting event, with its sides worked out afresh, and where it should be now."""

    stored: Event
    event: Event
    match: EventMatch
    is_blocked: bool

    @property
    def subjects(self) -> set[str]:
        return {subject_of(self.stored), *filter(None, [self.match.deal_id])}


async def rematches(tx: Transaction, directory: DealDirectory, event_ids: Sequence[str]) -> list[Rematch]:
    """Matches each event that still waits, as for whoever sent it in. It stores nothing."""
    stored = in_order(event for event in await tx.events.find(id=event_ids) if not event.deal_id)
    events = [with_sides(event, tx.config, None) for event in stored]
    await directory.load_for(events)
    results = []
    for old, event in zip(stored, events, strict=True):
        sender = tx.config.users.get(event.sender_id or "")
        blocked, match = is_blocked(event, tx.config, sender), directory.match(event, sender)
        if blocked or inbox.is_held_back(event):
            match = EventMatch(None, event.placement or match.placement)
        results.append(Rematch(old, event, match, blocked))
    return results


async def match_again(
    ports: Ports, workspace_id: str, event_ids: Sequence[str], actor: Actor | None = None
) -> int:
    """Moves the events that now have one deal, and files the rest afresh. Says how many it moved.

    With an actor, it touches only what they could have assigned themselves.
    """
    store, moved = ports.store, 0
    open_transaction = partial(store.write, actor) if actor else partial(store.system_write, workspace_id)

    async def match_batch(ids: Sequence[str]) -> None:
        nonlocal moved

        async def look(tx: Transaction) -> tuple[tuple[TimelineWriter, list[Rematch]], set[str]]:
            timelines = TimelineWriter(ports, tx, writer_of(actor) if actor else SYSTEM)
            results = await rematches(tx, timelines.directory, ids)
            if actor:
                results = [
                    one for one in results if _could_assign(actor, tx.config, timelines.directory, one)
                ]
            return (timelines, results), {subject for one in results for subject in one.subjects}

        async with locking_what_is_found(open_transaction, [], look) as (tx, (timelines, results)):
            await _file_again(tx, [one for one in results if not one.match.deal_id])
            for one in results:
                if one.match.deal_id:
                    await timelines.add_from_inbox(
                        ingest.aged(one.event, tx.now), one.match.deal_id, one.match.placement
                    )
            await timelines.complete()
        moved += sum(bool(one.match.deal_id) for one in results)

    for batch in batches(event_ids, BATCH_EVENTS):
        await isolating_faults(store, batch, match_batch)  # one that fails stays in the inbox
    return moved


async def _file_again(tx: Transaction, staying: Sequence[Rematch]) -> None:
    kept = [one for one in staying if not one.is_blocked]
    old = set(await tx.inbox_keys.find(event_id=[one.event.id for one in kept]))
    new = {entry for one in kept for entry in inbox.entries(one.event, tx.config, one.match.suggestions)}
    tx.delete(*(one.stored for one in staying if one.is_blocked), *(old - new))
    tx.save(*(new - old))
    for one in kept:
        if (event := replace(one.event, placement=one.match.placement)) != one.stored:
            tx.save(event)


def _could_assign(actor: Actor, config: Config, directory: DealDirectory, one: Rematch) -> bool:
    return inbox.sees(actor, config, one.event) and directory.allows(one.match.deal_id or "", actor.user)


def _matched_by(deal: Deal) -> tuple[object, ...]:
    return keys.routing_keys(deal), deal.team, deal.opened_on


async def _any_waiting(reader: Reader) -> bool:
    return bool(await reader.inbox_keys.latest("occurred_at", 1, key=reader.config.workspace.id))
