"""A deal's contacts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from domain.changes import Change, ChangeKind
from domain.deals import Deal
from domain.errors import Invalid, LimitExceeded
from domain.people import Person, Side, Workspace, checked_person
from domain.sides import company_domain
from domain.writers import Writer

MOST_CONTACTS = 500


def merged(
    contacts: Sequence[Person], additions: Iterable[Person], workspace: Workspace
) -> tuple[Person, ...]:
    """Someone already there keeps their details and gains the missing ones."""
    result = list(contacts)
    for index, given in enumerate(additions):
        new = checked_person(given, "contacts", str(index))
        if not new.name and not new.email:
            raise Invalid("A contact needs a name or an email address.", "contacts", str(index))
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


def changed(deal: Deal, contacts: tuple[Person, ...], writer: Writer) -> Change:
    after = replace(deal, contacts=contacts)
    return Change(ChangeKind.DEAL_UPDATED, "Contacts updated", deal, after, deal.id, writer)
