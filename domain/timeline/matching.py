"""Which deal an event belongs to, judged by who takes part in it. What is not certain is never guessed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from domain.deals.changes import Change
from domain.deals.deals import Deal
from domain.people.people import Person, Side, name_key
from domain.people.sides import company_domain
from domain.timeline.events import Event, EventKind
from domain.workspaces.users import Role, User


@dataclass(frozen=True, slots=True)
class DealKey:
    """An entry in the index of deals by their contacts' addresses, domains and names."""

    deal_id: str
    key: str


def address_key(email: str) -> str:
    return f"address:{email}"


def _address(person: Person) -> str | None:
    return address_key(person.email) if person.email else None


def _domain(person: Person) -> str | None:
    domain = company_domain(person.email)
    return f"domain:{domain}" if domain else None


def _name(person: Person) -> str | None:
    """A first name alone, or "Speaker 2", could be anyone."""
    words = name_key(person.name or "").split()
    is_full = len(words) > 1 and words[0] != "speaker" and not words[-1].isdigit()
    return f"name:{' '.join(words)}" if is_full else None


def _bare_name(person: Person) -> str | None:
    return None if person.email else _name(person)


_TESTS = (_address, _domain, _bare_name)  # the surest first


def outsiders(people: Iterable[Person]) -> list[Person]:
    return [person for person in people if person.side is not Side.SELLER]


def is_identified(person: Person) -> bool:
    return bool(person.email or _name(person))


def keys_of_contacts(contacts: Iterable[Person]) -> set[str]:
    return {key for one in outsiders(contacts) for test in (_address, _domain, _name) if (key := test(one))}


def keys_of_event(event: Event) -> set[str]:
    return {key for one in outsiders(event.participants) for test in _TESTS if (key := test(one))}


def index_changes(change: Change) -> tuple[list[DealKey], list[DealKey]]:
    """The entries that a change takes out of the index, and those that it puts in."""
    deal = change.after
    if not isinstance(deal, Deal):
        return [], []
    before = change.before.contacts if isinstance(change.before, Deal) else ()
    if before == deal.contacts:
        return [], []
    old, new = keys_of_contacts(before), keys_of_contacts(deal.contacts)
    return [DealKey(deal.id, key) for key in old - new], [DealKey(deal.id, key) for key in new - old]


def takes_events_from(deal: Deal, user: User) -> bool:
    return user.role in (Role.ADMIN, Role.INTEGRATION) or deal.seller_id == user.id


def candidates(
    participants: Sequence[Person],
    index: Mapping[str, set[str]],
    is_allowed: Callable[[str], bool],
    is_open: Callable[[str], bool],
) -> list[str]:
    """The ids of the deals that fit best. Only a single one is a match."""
    people = outsiders(participants)
    for test in _TESTS:
        each = [set(filter(is_allowed, index.get(test(one) or "", ()))) for one in people]
        each = [ids for ids in each if ids]
        each = [ids for ids in (set(filter(is_open, ids)) for ids in each) if ids] or each
        if each:
            # An adviser on several deals does not hide which one the buyer beside them is on.
            return sorted(set.intersection(*each) or set.union(*each))
    return []


def reason_to_skip(event: Event) -> str | None:
    """For an event that names no deal. A call or a note is never skipped: who it is about may be unsaid."""
    others = outsiders(event.participants)
    if event.kind is EventKind.EMAIL and not others:
        return "internal mail"
    if event.meeting and not any(map(is_identified, others)) and not is_bare_cancellation(event):
        return "a meeting with nobody from outside"
    return None


def is_bare_cancellation(event: Event) -> bool:
    """A cancellation need not repeat who was invited, and may arrive before the invitation."""
    return event.meeting is not None and event.meeting.cancelled and len(event.participants) <= 1
