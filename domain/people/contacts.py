"""A deal's contacts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from domain.common.errors import Conflict, Invalid, LimitExceeded, found
from domain.deals.changes import Change, ChangeKind
from domain.deals.deals import Deal
from domain.people.people import Person, Side, checked_person
from domain.people.sides import company_domain
from domain.workspaces.workspaces import Workspace
from domain.workspaces.writers import Writer

MOST_CONTACTS = 500


def merged(
    contacts: Sequence[Person], additions: Iterable[Person], workspace: Workspace
) -> tuple[Person, ...]:
    """Someone already there keeps their details and gains the missing ones."""
    result = list(contacts)
    for index, given in enumerate(additions):
        new = _checked(given, "contacts", str(index))
        at = next((at for at, old in enumerate(result) if old.is_same(new)), None)
        if at is not None:
            old = result[at]
            result[at] = Person(
                old.name or new.name, old.email or new.email, old.side, old.title or new.title
            )
        elif len(result) >= MOST_CONTACTS:
            raise LimitExceeded(f"A deal has at most {MOST_CONTACTS} contacts.", "contacts")
        else:
            usual = Side.SELLER if company_domain(new.email) in workspace.domains else Side.BUYER
            result.append(replace(new, side=usual if new.side is Side.UNKNOWN else new.side))
    return tuple(result)


def saved(
    contacts: Sequence[Person], contact: Person, replaces: Person | None, workspace: Workspace
) -> tuple[Person, ...]:
    """A person's edit: the details given overwrite the old ones, and with `replaces` the rest are cleared."""
    new = _checked(contact, "contact")
    old = _named(contacts, replaces, "replaces") if replaces else _match(contacts, new)
    if old is None:
        return merged(contacts, [new], workspace)
    if _match([other for other in contacts if other is not old], new) and not old.is_same(new):
        raise Conflict(f"{new.label} is a contact already.", "contact")
    if not replaces:
        new = Person(new.name or old.name, new.email or old.email, new.side, new.title or old.title)
    new = replace(new, side=old.side) if new.side is Side.UNKNOWN else new
    return tuple(new if other is old else other for other in contacts)


def without(contacts: Sequence[Person], contact: Person) -> tuple[Person, ...]:
    old = _named(contacts, contact, "contact")
    return tuple(other for other in contacts if other is not old)


def changed(deal: Deal, contacts: tuple[Person, ...], writer: Writer) -> Change:
    after = replace(deal, contacts=contacts)
    return Change(ChangeKind.DEAL_UPDATED, "Contacts updated", deal, after, deal.id, writer)


def _checked(given: Person, *field: str) -> Person:
    person = checked_person(given, *field)
    if not person.name and not person.email:
        raise Invalid("A contact needs a name or an email address.", *field)
    return person


def _match(contacts: Sequence[Person], person: Person) -> Person | None:
    same = [other for other in contacts if other.is_same(person)]
    same = [other for other in same if other.email == person.email] or same
    if len(same) > 1:
        raise Invalid(f"Several contacts are called {person.label}. Give the address.")
    return same[0] if same else None


def _named(contacts: Sequence[Person], given: Person, field: str) -> Person:
    return found(_match(contacts, _checked(given, field)), "contact on this deal", field)
