"""Creating, changing and deleting deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from domain.common import text
from domain.common.errors import Conflict, found
from domain.deals.changes import Change, ChangeKind
from domain.deals.context import DealContext
from domain.deals.deals import Deal, DealState
from domain.people import contacts
from domain.people.people import Person
from domain.services.agents.agenda import forget_deal
from domain.services.deals.contexts import context_of, record, working_on
from domain.services.deals.fields import write_values
from domain.services.ports import Ports
from domain.services.ports.store import WORKSPACE, Transaction
from domain.workspaces import access
from domain.workspaces.users import Actor, Role
from domain.workspaces.writers import WriterKind, writer_of


@dataclass(frozen=True, slots=True)
class NewDeal:
    name: str
    playbook_id: str | None = None
    seller_id: str | None = None
    external_id: str | None = None
    contacts: Sequence[Person] = ()
    values: Sequence[tuple[str, object]] = ()


async def create_deal(ports: Ports, actor: Actor, new: NewDeal) -> Deal:
    access.require_role(actor, Role.MEMBER, Role.INTEGRATION)
    external_id = text.optional(new.external_id, "The external id", "external_id")
    # Locking the external id keeps two callers from both finding it free.
    async with ports.store.write(actor, *filter(None, [external_id])) as tx:
        await _require_free(tx, external_id)
        context = add_deal(ports, tx, actor, new)
        write_values(tx, context, new.values, writer_of(actor, WriterKind.IMPORT))
    return context.state.deal


def add_deal(
    ports: Ports, tx: Transaction, actor: Actor, new: NewDeal, *, unassigned: bool = False
) -> DealContext:
    """Creates a deal with its contacts. The caller writes its values."""
    workspace = tx.config.workspace
    deal = Deal(
        id=tx.new_id("deal"),
        name=text.required(new.name, "The deal's name", "name"),
        playbook_id=access.usable_playbook(
            actor, tx.config, new.playbook_id or workspace.default_playbook_id
        ).id,
        seller_id=None if unassigned else access.checked_seller(actor, tx.config, new.seller_id),
        created_at=tx.now,
        last_activity_at=tx.now,
        external_id=text.optional(new.external_id, "The external id", "external_id"),
        contacts=contacts.merged((), new.contacts, workspace),
    )
    created = Change(ChangeKind.DEAL_CREATED, f"Created {deal.name}", None, deal, deal.id, writer_of(actor))
    return record(tx, context_of(ports, tx, DealState(deal)), [created])


async def update_deal(ports: Ports, actor: Actor, deal_id: str, changes: Mapping[str, Any]) -> None:
    """Changes a deal's name, external id or seller."""
    # Locking the external id keeps two callers from both finding it free.
    external_id = (changes.get("external_id") or "").strip()
    async with ports.store.write(actor, deal_id, *filter(None, [external_id])) as tx:
        state = found(await tx.deal_state(deal_id), "deal", "deal_id")
        old = access.workable_deal(actor, tx.config.workspace, state.deal)
        new = replace(old, **text.not_null(changes, "external_id", "seller_id"))
        new = replace(
            new,
            name=text.required(new.name, "The deal's name", "name"),
            external_id=text.optional(new.external_id, "The external id", "external_id"),
        )
        if new.external_id != old.external_id:
            await _require_free(tx, new.external_id)
        if new.seller_id != old.seller_id:
            access.require_admin(actor)
            access.checked_seller(actor, tx.config, new.seller_id)
        if new != old:
            change = Change(
                ChangeKind.DEAL_UPDATED, f"Updated {new.name}", old, new, new.id, writer_of(actor)
            )
            record(tx, context_of(ports, tx, state), [change])


async def save_contact(
    ports: Ports, actor: Actor, deal_id: str, contact: Person, replaces: Person | None
) -> None:
    async with working_on(ports, actor, deal_id) as (tx, context):
        deal = context.state.deal
        after = contacts.saved(deal.contacts, contact, replaces, context.workspace)
        if after != deal.contacts:
            record(tx, context, [contacts.changed(deal, after, writer_of(actor))])


async def remove_contact(ports: Ports, actor: Actor, deal_id: str, contact: Person) -> None:
    async with working_on(ports, actor, deal_id) as (tx, context):
        deal = context.state.deal
        record(
            tx, context, [contacts.changed(deal, contacts.without(deal.contacts, contact), writer_of(actor))]
        )


async def delete_deal(ports: Ports, actor: Actor, deal_id: str) -> None:
    """Deletes a deal and its runs, so a worker that holds one loses its lease and writes nothing more."""
    # The whole workspace is locked, so that no seller's run writes about the deal meanwhile.
    async with ports.store.write(actor, WORKSPACE) as tx:
        deal = access.workable_deal(actor, tx.config.workspace, await tx.get(Deal, deal_id))
        await forget_deal(tx, deal.id)
        tx.delete(deal)
        tx.log(Change(ChangeKind.DEAL_DELETED, "Deleted a deal", key=deal_id, writer=writer_of(actor)))


async def _require_free(tx: Transaction, external_id: str | None) -> None:
    if external_id and await tx.deals.find(external_id=external_id):
        raise Conflict(f"A deal with the external id {external_id!r} exists already.", "external_id")
