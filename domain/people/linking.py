"""Tying a deal's contacts and inferred account to the records that the workspace has already."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from domain.common.errors import Conflict, Invalid, LimitExceeded
from domain.common.text import optional
from domain.people.accounts import Account
from domain.people.domains import is_at
from domain.people.erasures import refuse_if_erased
from domain.people.people import MOST_ADDRESSES, Contact, Person, PersonRecord, checked_email
from domain.workspaces.config import Config


def linked_contact(contact: Contact, person: PersonRecord) -> Contact:
    """Returns the contact with a person's id and addresses."""
    email = contact.email if contact.email in person.addresses else next(iter(person.addresses), None)
    aliases = tuple(address for address in person.addresses if address != email)
    return replace(
        contact,
        person_id=person.id,
        first_id="" if contact.lasting_id == person.id else contact.lasting_id,
        name=contact.name or person.name,
        email=email,
        aliases=aliases,
    )


def person_of(
    contact: Contact, owner: PersonRecord | None, same_id: PersonRecord | None, new_id: Callable[[], str]
) -> PersonRecord:
    """Returns the record that a new or changed contact belongs to, as it should be stored.

    `owner` is the person who has the contact's address, and `same_id` the one whom its id names.
    """
    if owner:
        return owner if owner.name or not contact.name else replace(owner, name=contact.name)
    if same_id and same_id.addresses:  # they have given up this address, or the contact has given up theirs
        return PersonRecord(new_id(), contact.name, contact.addresses[:1])
    return PersonRecord(contact.person_id, contact.name, contact.addresses[:1])


def one_for_each_person(contacts: Iterable[Contact]) -> tuple[Contact, ...]:
    once: dict[str, Contact] = {}
    for contact in contacts:
        once.setdefault(contact.person_id, contact)
    return tuple(once.values())


def account_for(
    domain: str, placeholder: Account, known: Sequence[Account], new_id: Callable[[], str]
) -> Account:
    """Chooses the account of an inferred domain: the one that has it, or else a placeholder."""
    having = [account for account in known if is_at(f"@{domain}", account.domains)]
    named = [account for account in having if account.id != placeholder.id]
    if len(named) == 1:
        return named[0]
    if same_id := next((account for account in known if account.id == placeholder.id), None):
        return same_id if same_id in having else replace(placeholder, id=new_id())
    return placeholder


def checked_person_record(person: PersonRecord, config: Config) -> PersonRecord:
    if len(person.addresses) > MOST_ADDRESSES:
        raise LimitExceeded(f"A person has at most {MOST_ADDRESSES} addresses.", "addresses")
    addresses = tuple(dict.fromkeys(checked_email(address, "addresses") for address in person.addresses))
    name = optional(person.name, "The name", "name")
    if not name and not addresses:
        raise Invalid("A person needs a name or an email address.")
    if taken := next((address for address in addresses if address in config.users_by_address), None):
        raise Conflict(f"{taken} is a user's address.", "addresses")
    for address in addresses:
        refuse_if_erased(config.workspace, Person(email=address), "addresses")
    return PersonRecord(person.id, name, addresses)
