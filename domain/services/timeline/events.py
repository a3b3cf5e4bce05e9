"""Putting live events on deals, and correcting or deleting them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.common.errors import DomainError, Invalid, LimitExceeded, NotFound, found
from domain.deals.changes import ChangeKind
from domain.deals.deals import FieldValue
from domain.people import contacts
from domain.people.people import Person, Side, checked_person
from domain.services.batching import isolating_faults
from domain.services.deals.contexts import record, timeline_of, visible_deal_of, working_on
from domain.services.ports import Ports
from domain.services.ports.store import Transaction
from domain.services.timeline.intake import IntakeOutcome, IntakeResult, open_intake
from domain.services.timeline.timelines import TimelineWriter
from domain.timeline import event_edits, ingest, matching
from domain.timeline.events import Event, NewEvent
from domain.timeline.inbox import DiscardedEvent
from domain.workspaces import access
from domain.workspaces.users import Actor, Role
from domain.workspaces.writers import writer_of

MOST_IN_A_BATCH = 200


@dataclass(frozen=True, slots=True)
class Ingested:
    event: Event | None  # None if it was skipped
    duplicate: bool
    position: int | None  # in the change log, before the event's run starts; None unless it is on a deal
    skipped: str | None = None  # why


async def ingest_event(ports: Ports, actor: Actor, deal_id: str | None, new: NewEvent) -> Ingested:
    """Stores a live event. It returns only once the event and its pending run are committed."""
    [result] = await _store(ports, actor, [_checked(ports, actor, deal_id, new)])
    if isinstance(result, DomainError):
        raise result
    return result


async def ingest_events(
    ports: Ports, actor: Actor, batch: Sequence[tuple[str | None, NewEvent]]
) -> list[Ingested | DomainError]:
    """Stores live events, as a rule in one transaction. One that is refused does not hold back the others."""
    if len(batch) > MOST_IN_A_BATCH:
        raise LimitExceeded(f"A batch holds at most {MOST_IN_A_BATCH} events, not {len(batch)}.", "events")
    results: dict[int, Ingested | DomainError] = {}
    checked: dict[int, tuple[str | None, NewEvent]] = {}
    for index, (deal_id, new) in enumerate(batch):
        try:
            checked[index] = _checked(ports, actor, deal_id, new)
        except DomainError as refusal:
            results[index] = refusal

    async def store(indexes: Sequence[int]) -> None:
        results.update(zip(indexes, await _store(ports, actor, [checked[i] for i in indexes]), strict=True))

    for index, message in await isolating_faults(ports.store, list(checked), store):
        results[index] = Invalid(f"This event could not be stored. {message}")
    return [results[index] for index in range(len(batch))]


def _checked(ports: Ports, actor: Actor, deal_id: str | None, new: NewEvent) -> tuple[str | None, NewEvent]:
    if deal_id is None:
        access.require_role(actor, Role.MEMBER, Role.INTEGRATION)
    elif not deal_id:
        raise NotFound("There is no such deal.", "deal_id")
    return deal_id, ingest.checked_event(new, ports.limits, ports.store.now())


async def _store(
    ports: Ports, actor: Actor, batch: Sequence[tuple[str | None, NewEvent]]
) -> list[Ingested | DomainError]:
    results: list[IntakeResult | DomainError] = []
    async with open_intake(ports, actor, batch, imported=False) as intake:
        for (deal_id, new), event in zip(batch, intake.events, strict=True):
            try:
                results.append(await intake.take(event, deal_id, new.original))
            except DomainError as refusal:
                results.append(refusal)
        added_at = await _positions_of_duplicates(
            intake.tx, [r for r in results if isinstance(r, IntakeResult)]
        )

    def ingested(result: IntakeResult) -> Ingested:
        event = result.event
        position = added_at.get(event.id, intake.tx.position) if event and event.deal_id else None
        return Ingested(event, result.outcome is IntakeOutcome.DUPLICATE, position, result.reason)

    return [ingested(result) if isinstance(result, IntakeResult) else result for result in results]


async def correct_side(
    ports: Ports, actor: Actor, event_id: str, who: Person, side: Side, whole_deal: bool
) -> Event:
    """Sets someone's side in an event or, with `whole_deal`, in all of the deal's events and as a contact."""
    who = checked_person(who)
    deal_id = await _deal_of(ports, actor, event_id)
    async with working_on(ports, actor, deal_id) as (tx, context):
        event = found(await tx.get(Event, event_id), "event", "event_id")
        person = next((one for one in event.participants if one.is_same(who)), None)
        if person is None:
            raise Invalid(f"{who.label} does not take part in this event.", "email" if who.email else "name")
        if whole_deal:
            if not matching.is_identified(person) or side is Side.UNKNOWN:
                raise Invalid(
                    "For the whole deal, it takes BUYER or SELLER and someone with an address or a full name.",
                    "whole_deal",
                )
            deal = context.state.deal
            known = contacts.merged(deal.contacts, [person], context.workspace)
            known = tuple(replace(one, side=side) if one.is_same(person) else one for one in known)
            if known != deal.contacts:
                record(tx, context, [contacts.changed(deal, known, writer_of(actor))])
        events = await tx.events.find(deal_id=deal_id) if whole_deal else [event]
        versions = [(old, new) for old in events if (new := event_edits.with_side(old, person, side)) != old]
        if versions:
            timelines = TimelineWriter(ports, tx, actor)
            await timelines.change(deal_id, versions, f"The side of {person.label} is {side}")
            await timelines.complete()
    return event_edits.with_side(event, person, side)


async def delete_event(ports: Ports, actor: Actor, event_id: str) -> None:
    """Takes an event off its deal. The change log keeps it, so that the deal can still be read as it was known."""
    deal_id = await _deal_of(ports, actor, event_id)
    async with working_on(ports, actor, deal_id) as (tx, context):
        event = found(await tx.get(Event, event_id), "event", "event_id")
        remaining = tuple(one for one in await timeline_of(tx, deal_id) if one.id != event_id)
        written = await tx.changes.find(deal_id=deal_id, kind=ChangeKind.FIELD_WRITTEN)
        history = [change.after for change in written if isinstance(change.after, FieldValue)]
        context = replace(context, timeline=remaining)
        record(tx, context, event_edits.deletion(context, event, history, writer_of(actor)))
        tx.save(ingest.without_event(context.state.deal, remaining))
        if event.external_id:  # or the next import would match it to this deal again
            added = await tx.changes.find(deal_id=deal_id, key=event_id, kind=ChangeKind.EVENT_ADDED)
            users = {actor.user.id, *(change.writer.user_id for change in added if change.writer)}
            tx.save(*(DiscardedEvent(event.external_id, user_id, tx.now) for user_id in users if user_id))


async def _deal_of(ports: Ports, actor: Actor, event_id: str) -> str:
    return found(await visible_deal_of(ports, actor, Event, event_id), "event on a deal", "event_id").id


async def _positions_of_duplicates(tx: Transaction, result: Sequence[IntakeResult]) -> dict[str | None, int]:
    events = [
        one.event
        for one in result
        if one.outcome is IntakeOutcome.DUPLICATE and one.event and one.event.deal_id
    ]
    if not events:
        return {}
    deal_ids, ids = [event.deal_id or "" for event in events], [event.id for event in events]
    added = await tx.changes.find(deal_id=deal_ids, key=ids, kind=ChangeKind.EVENT_ADDED)
    return {change.key: change.position for change in added}
