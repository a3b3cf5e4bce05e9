"""Keeping the sides in earlier events in step with what is known now."""

from collections.abc import Sequence
from dataclasses import replace

from domain.common.errors import Invalid, found
from domain.common.limits import Limits
from domain.deals.context import DealContext
from domain.deals.deals import Deal
from domain.people import contacts, sides
from domain.people.people import Person, Side, checked_person, is_identified
from domain.services.deals.contexts import record, visible_deal_of, working_on
from domain.services.ports import Ports
from domain.services.ports.store import Transaction, Writes
from domain.services.runs.corrections import request_correction
from domain.services.timeline.timelines import change_events
from domain.timeline import keys
from domain.timeline.events import Event, SetSide
from domain.workspaces.users import Actor
from domain.workspaces.writers import SYSTEM, Writer, WriterKind, writer_of

_SIDES_CHANGED = "Some earlier words turned out to be another side's."


async def follow_sides(limits: Limits, tx: Transaction, writes: Writes) -> None:
    """Works out a deal's sides again when its contacts, account or team have changed."""
    writers = {change.deal_id: change.writer for change in writes.changes if isinstance(change.after, Deal)}
    for id, (before, after) in writes.deal_changes.items():
        if before and after.event_count and keys.people_changed(before, after):
            writer = writers[id]
            by_person = writer is not None and writer.kind is WriterKind.USER
            await refresh_sides(limits, tx, id, writer if writer and by_person else SYSTEM)


async def refresh_sides(limits: Limits, tx: Transaction, deal_id: str, writer: Writer) -> None:
    """Brings a locked deal's events in line with the users, its contacts and its account."""
    if deal := await tx.get(Deal, deal_id):
        versions = [
            (old, sides.with_sides(old, tx.config, deal)) for old in await tx.events.find(deal_id=deal_id)
        ]
        await _store(
            limits, tx, deal_id, [pair for pair in versions if sides.differ(*pair)], "Sides updated", writer
        )


async def correct_side(
    ports: Ports, actor: Actor, event_id: str, who: Person, side: Side, whole_deal: bool
) -> Event:
    """Sets someone's side in an event or, with `whole_deal`, in all of the deal's events and as a contact."""
    who, writer = checked_person(who), writer_of(actor)
    deal_id = found(await visible_deal_of(ports, actor, Event, event_id), "event on a deal", "event_id").id
    async with working_on(ports, actor, deal_id) as (tx, context):
        deal = context.state.deal
        event = found(
            next(iter(await tx.events.find(id=event_id, deal_id=deal_id)), None), "event", "event_id"
        )
        person = next((one for one in event.participants if one.is_same(who)), None)
        if person is None:
            raise Invalid(f"{who.label} does not take part in this event.", "email" if who.email else "name")
        person = replace(person, side=side)
        if whole_deal:
            if not is_identified(person) or side is Side.UNKNOWN:
                raise Invalid(
                    "For the whole deal, it takes a side that is known, and someone with an address or a full name.",
                    "whole_deal",
                )
            if (known := contacts.saved(deal.contacts, person, None, context.workspace)) != deal.contacts:
                deal = record(
                    tx, context, [contacts.changed(deal, known, context.workspace, writer)]
                ).state.deal
        events = await tx.events.find(deal_id=deal_id) if whole_deal else [event]
        versions = [
            (old, sides.with_sides(sides.with_set_side(old, SetSide(person, writer)), tx.config, deal))
            for old in events
            if any(one.is_same(person) for one in old.participants)
        ]
        await _store(ports.limits, tx, deal_id, versions, f"The side of {person.label} is {side}", writer)
    return next(new for _, new in versions if new.id == event_id)


async def _store(
    limits: Limits,
    tx: Transaction,
    deal_id: str,
    versions: Sequence[tuple[Event, Event]],
    message: str,
    writer: Writer,
) -> None:
    """Stores the events, checks the signals that rest on them, and has the agents run if words changed sides."""
    if not versions:
        return
    state, config = found(await tx.deal_state(deal_id), "deal"), tx.config
    context = DealContext(
        config.workspace, config.playbooks[state.deal.playbook_id], state, tx.now, tx.new_id, limits
    )
    context = change_events(tx, context, versions, message, writer)
    if any(_authors_sides(old) != _authors_sides(new) for old, new in versions):
        await request_correction(tx, context.state, _SIDES_CHANGED, background=writer is SYSTEM)


def _authors_sides(event: Event) -> list[Side]:
    return [passage.author.side for passage in event.passages]
