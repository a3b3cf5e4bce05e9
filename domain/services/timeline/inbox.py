"""Settling the events that wait in the inbox."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from domain.common.errors import found
from domain.deals.deals import Deal
from domain.imports.imports import BATCH_EVENTS
from domain.people import contacts
from domain.services.batching import batches, isolating_faults
from domain.services.locking import locking_what_is_found
from domain.services.ports import Ports
from domain.services.ports.store import Reader, Transaction
from domain.services.timeline.directory import DealDirectory
from domain.services.timeline.timelines import TimelineWriter
from domain.timeline import inbox, ingest, matching
from domain.timeline.events import Event
from domain.timeline.inbox import DiscardedEvent
from domain.workspaces import access
from domain.workspaces.users import Actor, Role
from domain.workspaces.writers import writer_of


@dataclass(frozen=True, slots=True)
class Assigned:
    event: Event
    also_matched: int


async def assign_event(
    ports: Ports, actor: Actor, event_id: str, deal_id: str, add_contacts: bool = True
) -> Assigned:
    """Puts a waiting event on a deal. Its outsiders become contacts, and what waits for them is matched again."""

    async def look(
        tx: Transaction,
    ) -> tuple[tuple[TimelineWriter, list[tuple[Event, str]], list[str]], set[str]]:
        event = await _waiting(tx, actor, event_id)
        deal = access.workable_deal(actor, tx.config.workspace, await tx.get(Deal, deal_id))
        people = list(filter(matching.is_identified, matching.outsiders(event.participants)))
        known = contacts.merged(deal.contacts, people if add_contacts else (), tx.config.workspace)
        if known != deal.contacts:
            tx.log(replace(contacts.changed(deal, known, writer_of(actor)), deal_id=deal.id))
            await tx.react()
        entries = await tx.inbox_keys.find(key=matching.keys_of_contacts(people))
        parts = {e.event_id for e in await tx.inbox_keys.find(key=inbox.series_keys(event))}
        others = sorted({entry.event_id for entry in entries} - parts - {event.id})
        series = [e for e in await tx.events.find(id=parts - {event.id}) if inbox.sees(actor, e)]
        timelines = TimelineWriter(ports, tx, actor)
        await timelines.directory.load({deal.id})
        # The first of the others move in this transaction, so that as a rule they all share one run.
        moves = [(one, deal.id) for one in (event, *series)]
        moves += await _matches(tx, timelines, actor, others[:BATCH_EVENTS])
        return (timelines, moves, others[BATCH_EVENTS:]), _subjects(moves)

    async with locking_what_is_found(partial(ports.store.write, actor), [deal_id], look) as (tx, seen):
        timelines, moves, rest = seen
        event, *also = await _move_all(tx, timelines, moves)
    return Assigned(event, len(also) + await _match_all(ports, actor, rest))


async def match_inbox(ports: Ports, actor: Actor, event_ids: Sequence[str] | None = None) -> int:
    """For after deals or contacts were added. Says how many events found their deal."""
    access.require_role(actor, Role.MEMBER)
    if event_ids is None:
        async with ports.store.write(actor) as tx:
            event_ids = [entry.event_id for entry in await tx.inbox_keys.find(key=inbox.key_for(actor))]
    return await _match_all(ports, actor, event_ids)


async def discard_event(ports: Ports, actor: Actor, event_id: str) -> None:
    async with ports.store.read(actor.workspace_id) as reader:
        subject = _subject(await _waiting(reader, actor, event_id))
    async with ports.store.write(actor, subject) as tx:
        event = await _waiting(tx, actor, event_id)
        access.require_role(actor, Role.MEMBER)
        tx.delete(event)
        if event.external_id:
            users = {actor.user.id, event.sender_id or actor.user.id}
            tx.save(*(DiscardedEvent(event.external_id, user_id, tx.now) for user_id in users))


async def suggested_deals(ports: Ports, actor: Actor, events: Sequence[Event]) -> dict[Event, list[str]]:
    """For each event, the ids of the deals that fit it, of those that the actor may work on."""
    async with ports.store.read(actor.workspace_id) as reader:
        directory = DealDirectory(reader)
        await directory.load_for(events)
    return {event: directory.candidates(event, actor.user) for event in events}


async def _waiting(reader: Reader, actor: Actor, event_id: str) -> Event:
    event = await reader.get(Event, event_id)
    visible = event if event and not event.deal_id and inbox.sees(actor, event) else None
    return found(visible, "event in the inbox", "event_id")


async def _match_all(ports: Ports, actor: Actor, event_ids: Sequence[str]) -> int:
    matched = 0

    async def match(ids: Sequence[str]) -> None:
        nonlocal matched

        async def look(tx: Transaction) -> tuple[tuple[TimelineWriter, list[tuple[Event, str]]], set[str]]:
            timelines = TimelineWriter(ports, tx, actor)
            moves = await _matches(tx, timelines, actor, ids)
            return (timelines, moves), _subjects(moves)

        async with locking_what_is_found(partial(ports.store.write, actor), [], look) as (
            tx,
            (timelines, moves),
        ):
            await _move_all(tx, timelines, moves)
        matched += len(moves)

    for batch in batches(event_ids, BATCH_EVENTS):
        await isolating_faults(ports.store, batch, match)  # one that fails stays in the inbox
    return matched


async def _matches(
    tx: Transaction, timelines: TimelineWriter, actor: Actor, event_ids: Sequence[str]
) -> list[tuple[Event, str]]:
    """Matches each event as for whoever sent it in, and keeps those that the actor could have assigned."""
    events = [
        event
        for event in await tx.events.find(id=event_ids)
        if not event.deal_id and inbox.sees(actor, event)
    ]
    await timelines.directory.load_for(events)
    return [
        (event, deal_id)
        for event in events
        if (deal_id := timelines.directory.match(event, tx.config.users[event.sender_id or ""]))
        and timelines.directory.allows(deal_id, actor.user)
    ]


def _subject(event: Event) -> str:
    return event.external_id or event.id


def _subjects(moves: Sequence[tuple[Event, str]]) -> set[str]:
    return {subject for event, deal_id in moves for subject in (_subject(event), deal_id)}


async def _move_all(
    tx: Transaction, timelines: TimelineWriter, moves: Sequence[tuple[Event, str]]
) -> list[Event]:
    moved = [await _move(tx, timelines, event, deal_id) for event, deal_id in moves]
    await timelines.complete()
    return moved


async def _move(tx: Transaction, timelines: TimelineWriter, event: Event, deal_id: str) -> Event:
    if event.external_id and (same := await tx.events.find(deal_id=deal_id, external_id=event.external_id)):
        tx.delete(event)
        return same[0]
    return await timelines.add(ingest.aged(event, tx.now), deal_id)
