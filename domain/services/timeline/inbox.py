"""Settling the events that wait in the inbox."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.common.errors import found
from domain.deals.deals import Deal
from domain.imports.imports import BATCH_EVENTS
from domain.people import contacts
from domain.services.batching import batches, find_among
from domain.services.ports import Ports, Transaction
from domain.services.timeline.directory import DealDirectory
from domain.services.timeline.timelines import TimelineWriter
from domain.timeline import inbox, ingest, matching
from domain.timeline.events import Event
from domain.timeline.inbox import DiscardedEvent, InboxKey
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
    """Its outside participants become contacts, and whatever else waits for them is matched again."""
    async with ports.store.write(actor.workspace_id) as tx:
        event = await _waiting(tx, actor, event_id)
        deal = access.workable_deal(actor, tx.config.workspace, await tx.get(Deal, deal_id))
        people = list(filter(matching.is_identified, matching.outsiders(event.participants)))
        known = contacts.merged(deal.contacts, people if add_contacts else (), tx.config.workspace)
        if known != deal.contacts:
            tx.log(replace(contacts.changed(deal, known, writer_of(actor)), deal_id=deal.id))
        entries = await find_among(tx, InboxKey, "key", matching.keys_of_contacts(people))
        parts = {e.event_id for e in await find_among(tx, InboxKey, "key", inbox.series_keys(event))}
        others = sorted({entry.event_id for entry in entries} - parts - {event.id})
        series = [e for e in await find_among(tx, Event, "id", parts - {event.id}) if inbox.sees(actor, e)]

        timelines = TimelineWriter(ports, tx, actor)
        await timelines.directory.load({deal.id})
        event = await _move(tx, timelines, event, deal.id)
        for part in series:
            await _move(tx, timelines, part, deal.id)
        # In this transaction, so that as a rule they all share one run.
        matched = len(series) + await _match(tx, timelines, actor, others[:BATCH_EVENTS])
    return Assigned(event, matched + await _match_all(ports, actor, others[BATCH_EVENTS:]))


async def match_inbox(ports: Ports, actor: Actor, event_ids: Sequence[str] | None = None) -> int:
    """For after deals or contacts were added. Says how many events found their deal."""
    access.require_role(actor, Role.MEMBER)
    if event_ids is None:
        async with ports.store.read(actor.workspace_id) as reader:
            event_ids = [entry.event_id for entry in await reader.find(InboxKey, key=inbox.key_for(actor))]
    return await _match_all(ports, actor, event_ids)


async def discard_event(ports: Ports, actor: Actor, event_id: str) -> None:
    async with ports.store.write(actor.workspace_id) as tx:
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


async def _waiting(tx: Transaction, actor: Actor, event_id: str) -> Event:
    event = await tx.get(Event, event_id)
    visible = event if event and not event.deal_id and inbox.sees(actor, event) else None
    return found(visible, "event in the inbox", "event_id")


async def _match_all(ports: Ports, actor: Actor, event_ids: Sequence[str]) -> int:
    matched = 0
    for batch in batches(event_ids, BATCH_EVENTS):
        async with ports.store.write(actor.workspace_id) as tx:
            matched += await _match(tx, TimelineWriter(ports, tx, actor), actor, batch)
    return matched


async def _match(tx: Transaction, timelines: TimelineWriter, actor: Actor, event_ids: Sequence[str]) -> int:
    """Each is matched as for whoever sent it in, and moved only if the actor could have assigned it."""
    events = await find_among(tx, Event, "id", event_ids)
    events = [event for event in events if not event.deal_id and inbox.sees(actor, event)]
    await timelines.directory.load_for(events)
    matched = 0
    for event in events:
        deal_id = timelines.directory.match(event, tx.config.users[event.sender_id or ""])
        if deal_id and timelines.directory.allows(deal_id, actor.user):
            await _move(tx, timelines, event, deal_id)
            matched += 1
    await timelines.complete()
    return matched


async def _move(tx: Transaction, timelines: TimelineWriter, event: Event, deal_id: str) -> Event:
    if event.external_id and (same := await tx.find(Event, deal_id=deal_id, external_id=event.external_id)):
        tx.delete(event)
        return same[0]
    return await timelines.add(ingest.aged(event, tx.now), deal_id)
