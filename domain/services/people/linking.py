"""Keeping the records of people and accounts in step with the deals that name them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from domain.deals.changes import Change, ChangeKind
from domain.deals.deals import Deal
from domain.people import contacts, linking
from domain.people.accounts import Account, AccountDomain, is_placeholder
from domain.people.domains import parent_domains
from domain.people.people import PersonAddress, PersonRecord
from domain.services.ports.store import Transaction, Writes
from domain.timeline import keys
from domain.workspaces.writers import SYSTEM


async def link_records(tx: Transaction, writes: Writes) -> None:
    """Makes a record of each new contact and account, or points the deal at the one that exists."""
    changes = {id: pair for id, pair in writes.deal_changes.items() if keys.people_changed(*pair)}
    if not changes:
        return
    saved = {deal.id: deal for deal in writes.saved(Deal)}
    pairs = [(before, saved[id]) for id, (before, _) in changes.items()]
    linked = await _with_accounts(tx, pairs, await _with_people(tx, pairs))
    for (_, deal), after in zip(pairs, linked, strict=True):
        if after != deal:
            tx.log(
                Change(
                    ChangeKind.DEAL_UPDATED, "Linked to known people", deal, after, deal.id, SYSTEM, deal.id
                )
            )
    left = [
        before.account
        for before, deal in pairs
        if before and before.account_inferred and before.account != deal.account
    ]
    await drop_unused_accounts(tx, [account for account in left if account])


def store_person(tx: Transaction, person: PersonRecord) -> None:
    tx.save(person, *(PersonAddress(address, person.id) for address in person.addresses))


def store_account(tx: Transaction, account: Account, before: Account | None = None) -> None:
    tx.delete(*(AccountDomain(account.id, domain) for domain in (before.domains if before else ())))
    tx.save(account, *(AccountDomain(account.id, domain) for domain in account.domains))


async def drop_unused_accounts(tx: Transaction, accounts: Sequence[Account]) -> None:
    """Deletes those that no deal has any more, unless a person would have to give their domains again."""
    placeholders = {account.id: account for account in accounts if is_placeholder(account)}
    used = {deal.account.id for deal in await tx.deals.find(account_id=placeholders.keys()) if deal.account}
    tx.delete(*(account for id, account in placeholders.items() if id not in used))


async def drop_unused_people(tx: Transaction, person_ids: set[str]) -> None:
    """Deletes those who are on no deal any more."""
    used = {entry.key for entry in await tx.deal_keys.find(key=[keys.person_key(id) for id in person_ids])}
    tx.delete(*await tx.people.find(id=[id for id in person_ids if keys.person_key(id) not in used]))


async def _with_people(tx: Transaction, pairs: Sequence[tuple[Deal | None, Deal]]) -> list[Deal]:
    workspace = tx.config.workspace
    deals = [contacts.with_contacts(deal, deal.contacts, workspace) for _, deal in pairs]
    old = {contact for before, _ in pairs if before for contact in before.contacts}
    new = [contact for deal in deals for contact in deal.contacts if contact not in old]
    entries = await tx.person_addresses.find(address={contact.email for contact in new if contact.email})
    owner_ids = {entry.address: entry.person_id for entry in entries}
    people = {
        one.id: one for one in await tx.people.find(id={*owner_ids.values(), *(c.person_id for c in new)})
    }
    linked = {}
    for contact in sorted(
        new, key=lambda one: one.person_id
    ):  # in one order, so that no two writers deadlock
        owner = people.get(owner_ids.get(contact.email or "", ""))
        person = linking.person_of(
            contact, owner, people.get(contact.person_id), partial(tx.new_id, "person")
        )
        if person != people.get(person.id):
            store_person(tx, person)
            people[person.id] = person
            owner_ids |= dict.fromkeys(person.addresses, person.id)
        linked[contact] = linking.linked_contact(contact, person)
    relinked = [linking.one_for_each_person(linked.get(one, one) for one in deal.contacts) for deal in deals]
    return [
        deal if now == deal.contacts else replace(deal, contacts=now)
        for deal, now in zip(deals, relinked, strict=True)
    ]


async def _with_accounts(
    tx: Transaction, pairs: Sequence[tuple[Deal | None, Deal]], deals: Sequence[Deal]
) -> list[Deal]:
    inferred = {
        deal.id: deal.account
        for (before, _), deal in zip(pairs, deals, strict=True)
        if deal.account
        and deal.account_inferred
        and is_placeholder(deal.account)
        and deal.account != (before and before.account)
    }
    domains = {parent for account in inferred.values() for parent in parent_domains(account.name)}
    ids = {entry.account_id for entry in await tx.account_domains.find(domain=domains)}
    stored = {
        one.id: one for one in await tx.accounts.find(id=ids | {account.id for account in inferred.values()})
    }
    by_domain = defaultdict(list)
    for account in stored.values():
        for domain in account.domains:
            by_domain[domain].append(account)
    chosen = {}
    for placeholder in sorted(set(inferred.values()), key=lambda account: account.id):
        known = {one for domain in parent_domains(placeholder.name) for one in by_domain[domain]}
        known |= {stored[placeholder.id]} if placeholder.id in stored else set()
        account = chosen[placeholder] = linking.account_for(
            placeholder.name, placeholder, list(known), partial(tx.new_id, "account")
        )
        if account.id not in stored:
            store_account(tx, account)
    return [
        replace(deal, account=chosen[deal.account])
        if deal.id in inferred and deal.account and chosen[deal.account] != deal.account
        else deal
        for deal in deals
    ]
