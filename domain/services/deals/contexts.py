"""Opening a deal for reading or for change, and recording what the rules decided."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import TypeVar

from domain.common.errors import found
from domain.deals.changes import Change, rewound
from domain.deals.context import DealContext
from domain.deals.deals import Deal, DealState, Proposal, Task
from domain.runs.runs import Run
from domain.services.ports import Ports
from domain.services.ports.finders import Above
from domain.services.ports.store import Reader, Transaction
from domain.timeline.events import Event, in_order
from domain.workspaces import access
from domain.workspaces.users import Actor, Role

Owned = TypeVar("Owned", Task, Proposal, Run, Event)


def context_of(
    ports: Ports, reader: Reader, state: DealState, timeline: tuple[Event, ...] = ()
) -> DealContext:
    config = reader.config
    playbook = config.playbooks[state.deal.playbook_id]
    return DealContext(
        config.workspace, playbook, state, reader.now, ports.store.new_id, ports.limits, timeline
    )


@asynccontextmanager
async def working_on(
    ports: Ports, actor: Actor, deal_id: str, *roles: Role
) -> AsyncIterator[tuple[Transaction, DealContext]]:
    """Locks a deal for change by an admin, its seller, or someone in one of the further `roles`."""
    async with ports.store.write(actor, deal_id) as tx:
        state = found(await tx.deal_state(deal_id), "deal", "deal_id")
        access.workable_deal(actor, tx.config, state.deal, *roles)
        yield tx, context_of(ports, tx, state)


@asynccontextmanager
async def working_with(
    ports: Ports, actor: Actor, kind: type[Owned], id: str
) -> AsyncIterator[tuple[Transaction, DealContext, Owned]]:
    """Locks the deal of a task, proposal or run, and gives the record as it then stands."""
    what = kind.__name__.lower()
    deal = found(await visible_deal_of(ports, actor, kind, id), what, "id")
    async with working_on(ports, actor, deal.id) as (tx, context):
        yield tx, context, found(await tx.get(kind, id), what, "id")


async def visible_deal_of(ports: Ports, actor: Actor, kind: type[Owned], id: str) -> Deal | None:
    """Finds the deal that a record belongs to, if the actor may read it."""
    async with ports.store.read(actor.workspace_id) as reader:
        record = await reader.get(kind, id)
        deal = await reader.get(Deal, record.deal_id) if record and record.deal_id else None
        return deal if deal and access.reads_deal(actor, reader.config, deal) else None


def record(tx: Transaction, context: DealContext, changes: Iterable[Change]) -> DealContext:
    """Stores changes to a deal, and returns the deal as they leave it."""
    logged = log_on_deal(tx, context.state.deal.id, changes)
    return context.after(logged) if logged else context


def log_on_deal(tx: Transaction, deal_id: str, changes: Iterable[Change]) -> list[Change]:
    """Stores changes to a deal, and returns them with its id."""
    stamped = [one if one.deal_id == deal_id else replace(one, deal_id=deal_id) for one in changes]
    tx.log(*stamped)
    return stamped


async def timeline_of(reader: Reader, deal_id: str) -> tuple[Event, ...]:
    return in_order(await reader.events.find(deal_id=deal_id))


async def deal_at(
    reader: Reader, deal_id: str, position: int | None = None
) -> tuple[DealState, tuple[Event, ...]]:
    """Returns the deal as it was known at a position in the change log, or by default as it is now."""
    state = found(await reader.deal_state(deal_id), "deal", "deal_id")
    timeline = await timeline_of(reader, deal_id)
    if position is None:
        return state, timeline
    # Read last, so that it covers whatever was committed while the rest was being read.
    later = await reader.changes.find(deal_id=deal_id, position=Above(position))
    return rewound(state, timeline, later)
