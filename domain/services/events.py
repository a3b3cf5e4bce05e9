"""Putting an event on a deal."""

from dataclasses import dataclass, replace

from domain import access, dispatch, ingest
from domain.changes import Change, ChangeKind
from domain.deals import Deal, FieldValue
from domain.errors import Invalid
from domain.events import Event, NewEvent, Original
from domain.people import Actor, Role
from domain.runs import Cause, CauseKind
from domain.services.ports import Ports, Transaction
from domain.services.queueing import request_run
from domain.writers import writer_of


@dataclass(frozen=True, slots=True)
class Ingested:
    event: Event
    duplicate: bool
    position: int  # in the change log, before the event's run starts


async def ingest_event(ports: Ports, actor: Actor, deal_id: str | None, new: NewEvent) -> Ingested:
    """Returns only once the event and its pending run are committed."""
    if deal_id is None:
        raise Invalid("Name the deal.", "deal_id")
    new = ingest.checked_event(new, ports.limits, ports.clock())
    async with ports.store.write(actor.workspace_id, deal_id) as tx:
        deal = access.workable_deal(actor, tx.config.workspace, await tx.get(Deal, deal_id), Role.INTEGRATION)
        if new.external_id and (same := await tx.find(Event, deal_id=deal.id, external_id=new.external_id)):
            [added] = await tx.find(Change, deal_id=deal.id, key=same[0].id, kind=ChangeKind.EVENT_ADDED)
            return Ingested(same[0], True, added.position)
        event = await add_event(tx, actor, deal, new)
    return Ingested(event, False, tx.position)


async def add_event(tx: Transaction, actor: Actor, deal: Deal, new: NewEvent) -> Event:
    event = ingest.placed(new, tx.new_id("event"), deal, tx.config, tx.now)
    values = {value.key: value for value in await tx.find(FieldValue, deal_id=deal.id)}
    if dispatch.agents_for_events(tx.config.playbooks[deal.playbook_id], [event.kind], values):
        run = await request_run(tx, Cause(CauseKind.EVENT, event.kind), deal.playbook_id, deal_id=deal.id)
        event = replace(event, run_id=run.id)
    tx.save(event, ingest.with_event(deal, event))
    if new.original:
        tx.save(Original(event.id, new.original))
    tx.log(
        Change(
            ChangeKind.EVENT_ADDED,
            f"New {event.kind}",
            key=event.id,
            writer=writer_of(actor),
            deal_id=deal.id,
        )
    )
    return event
