"""Creating and editing accounts."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from domain.common import text
from domain.common.errors import found
from domain.deals.changes import Change, ChangeKind
from domain.people import contacts
from domain.people.accounts import Account, checked_account, is_placeholder
from domain.services.people.linking import store_account
from domain.services.ports import Ports
from domain.services.ports.store import WORKSPACE, Reader, Transaction
from domain.timeline import keys
from domain.timeline.matching import takes_events_from
from domain.workspaces import access
from domain.workspaces.users import Actor
from domain.workspaces.writers import writer_of


async def save_account(ports: Ports, actor: Actor, id: str | None, changes: Mapping[str, Any]) -> Account:
    """Creates an account, or changes its name or domains on all of its deals."""
    async with ports.store.write(actor, WORKSPACE) as tx:
        before = None if id is None else found(await readable_account(tx, actor, id), "account", "id")
        access.require_shared_editor(
            actor, tx.config, await tx.deals.find(account_id=[id] if id else []), "account"
        )
        account = replace(before or Account(tx.new_id("account"), ""), **text.not_null(changes))
        account = checked_account(account, tx.config.workspace)
        await spread_account(tx, account, before, actor)
    return account


async def spread_account(tx: Transaction, account: Account, before: Account | None, actor: Actor) -> None:
    """Stores an account, and gives it to its deals and to the actor's deals that only had a placeholder for it.

    The transaction must lock the workspace.
    """
    store_account(tx, account, before)
    entries = await tx.deal_keys.find(key=[keys.domain_key(domain) for domain in account.domains])
    deals = {deal.id: deal for deal in await tx.deals.find(account_id=account.id)} if before else {}
    for deal in await tx.deals.find(id={entry.deal_id for entry in entries}):
        has_placeholder = deal.account and deal.account_inferred and is_placeholder(deal.account)
        if has_placeholder and takes_events_from(deal, actor.user, tx.config):
            deals[deal.id] = deal
    for deal in deals.values():
        # Whoever edits a deal's account vouches for it, so it no longer follows the contacts.
        inferred = deal.account_inferred and deal.account != before
        after = replace(deal, account=account, account_inferred=inferred)
        after = contacts.with_contacts(after, deal.contacts, tx.config.workspace)
        if after != deal:
            tx.log(
                Change(
                    ChangeKind.DEAL_UPDATED,
                    "Account updated",
                    deal,
                    after,
                    deal.id,
                    writer_of(actor),
                    deal.id,
                )
            )


async def readable_account(reader: Reader, actor: Actor, id: str) -> Account | None:
    """Finds an account, unless all of its deals are hidden from the actor."""
    if access.only_team(actor, reader.config) is not None:
        deals = await reader.deals.find(account_id=id)
        if deals and not any(access.reads_deal(actor, reader.config, deal) for deal in deals):
            return None
    return await reader.get(Account, id)
