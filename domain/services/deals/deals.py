"""Creating, changing and deleting deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from domain.common import text
from domain.common.errors import Conflict, found
from domain.deals.changes import Change, ChangeKind
from domain.deals.context import DealContext
from domain.deals.deals import Deal, DealState
from domain.people import contacts
from domain.people.accounts import Account
from domain.people.people import Person
from domain.services.agents.agenda import forget_deal
from domain.services.deals.contexts import context_of, record
from domain.services.deals.fields import write_values
from domain.services.deals.former_ids import deal_known_as, forget_ids, retire_deal
from domain.services.people.accounts import readable_account
from domain.services.people.linking import drop_unused_accounts, drop_unused_people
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
    collaborator_ids: Sequence[str] = ()
    account_id: str | None = None
    opened_on: date | None = None


async def create_deal(ports: Ports, actor: Actor, new: NewDeal) -> Deal:
    access.require_role(actor, Role.MEMBER, Role.INTEGRATION)
    external_id = text.optional(new.external_id, "The external id", "external_id")
    # Locking the external id keeps two callers from both finding it free.
    async with ports.store.write(actor, *filter(None, [external_id])) as tx:
        await _claim(tx, external_id)
        context = add_deal(ports, tx, actor, new, await _account(tx, actor, new.account_id))
        write_values(tx, context, new.values, writer_of(actor, WriterKind.IMPORT))
        await tx.react()
        return found(await tx.get(Deal, context.state.deal.id), "deal")


def add_deal(
    ports: Ports,
    tx: Transaction,
    actor: Actor,
    new: NewDeal,
    account: Account | None = None,
    *,
    unassigned: bool = False,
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
        collaborator_ids=tuple(new.collaborator_ids),
        account=account,
        opened_on=new.opened_on,
    )
    if deal.collaborator_ids:
        deal = replace(deal, collaborator_ids=access.checked_collaborators(tx.config, deal))
    deal = contacts.with_contacts(deal, contacts.merged((), new.contacts, workspace), workspace)
    message = f"Created {deal.name}"
    tx.log(Change(ChangeKind.DEAL_CREATED, message, None, deal, deal.id, writer_of(actor), deal.id))
    return context_of(ports, tx, DealState(deal))


async def update_deal(ports: Ports, actor: Actor, deal_id: str, changes: Mapping[str, Any]) -> None:
    """Changes a deal's name, external id, team, account or opening date."""
    # Locking the external id keeps two callers from both finding it free.
    external_id = (changes.get("external_id") or "").strip()
    async with ports.store.write(actor, deal_id, *filter(None, [external_id])) as tx:
        state = found(await tx.deal_state(deal_id), "deal", "deal_id")
        old = access.workable_deal(actor, tx.config, state.deal)
        given = dict(text.not_null(changes, "external_id", "seller_id", "account_id", "opened_on"))
        if "account_id" in given:
            account = await _account(tx, actor, given.pop("account_id"))
            given |= {"account": account, "account_inferred": False}
        new = contacts.with_contacts(replace(old, **given), old.contacts, tx.config.workspace)
        new = replace(
            new,
            name=text.required(new.name, "The deal's name", "name"),
            external_id=text.optional(new.external_id, "The external id", "external_id"),
            collaborator_ids=access.checked_collaborators(tx.config, new, old.collaborator_ids),
        )
        if "external_id" in changes:
            await _claim(tx, new.external_id, old.id)
        if new.seller_id != old.seller_id:
            access.check_handover(actor, tx.config, old, new.seller_id)
        if new != old:
            change = Change(
                ChangeKind.DEAL_UPDATED, f"Updated {new.name}", old, new, new.id, writer_of(actor)
            )
            record(tx, context_of(ports, tx, state), [change])


async def delete_deal(ports: Ports, actor: Actor, deal_id: str) -> None:
    """Deletes a deal and its runs, so a worker that holds one loses its lease and writes nothing more."""
    # The whole workspace is locked, so that no seller's run writes about the deal meanwhile.
    async with ports.store.write(actor, WORKSPACE) as tx:
        deal = access.workable_deal(actor, tx.config, await tx.get(Deal, deal_id))
        access.require_owner(actor, tx.config, deal)
        await forget_deal(tx, deal.id)
        updates = await tx.changes.find(deal_id=deal_id, kind=ChangeKind.DEAL_UPDATED)
        versions = [deal, *(change.before for change in updates if isinstance(change.before, Deal))]
        await retire_deal(tx, deal, None)
        await drop_unused_people(tx, {contact.person_id for one in versions for contact in one.contacts})
        await drop_unused_accounts(
            tx, await tx.accounts.find(id={one.account.id for one in versions if one.account})
        )
        tx.log(Change(ChangeKind.DEAL_DELETED, "Deleted a deal", key=deal_id, writer=writer_of(actor)))


async def _account(tx: Transaction, actor: Actor, id: str | None) -> Account | None:
    return None if id is None else found(await readable_account(tx, actor, id), "account", "account_id")


async def _claim(tx: Transaction, external_id: str | None, deal_id: str | None = None) -> None:
    """Refuses an external id that finds another deal. One that was a deleted deal's is free again."""
    if external_id is None:
        return
    if (holder := await deal_known_as(tx, external_id)) and holder.id != deal_id:
        raise Conflict(f"A deal with the external id {external_id!r} exists already.", "external_id")
    forget_ids(tx, [external_id])
