"""The keys by which events and deals find each other."""

from collections.abc import Iterable
from dataclasses import dataclass

from domain.deals.deals import Deal
from domain.people.domains import company_domain, is_at, parent_domains
from domain.people.people import Person, Side, full_name_key, name_key
from domain.timeline.events import Event, EventKind


@dataclass(frozen=True, slots=True)
class DealKey:
    """An entry in the index of deals by their contacts, their account's domains and their collaborators."""

    deal_id: str
    key: str


@dataclass(frozen=True, slots=True)
class ThreadEntry:
    """An entry in the index of the threads that are on deals."""

    event_id: str
    key: str
    deal_id: str
    people: tuple[str, ...]  # who took part in the event, each by `identity_of`


def address_key(email: str) -> str:
    return f"address:{email}"


def domain_key(domain: str) -> str:
    return f"domain:{domain}"


def full_name_index_key(name: str) -> str:
    return f"name:{name}"


def partner_key(key: str) -> str:
    """Marks the key of an address, domain or name as a partner's, which suggests a deal but routes nothing."""
    return f"partner-{key}"


def person_key(person_id: str) -> str:
    return f"person:{person_id}"


def collaborator_key(user_id: str) -> str:
    return f"collaborator:{user_id}"


def thread_key(external_id: str) -> str:
    return f"thread:{external_id}"


def identity_of(person: Person) -> str:
    return person.email or name_key(person.label)


def outsiders(people: Iterable[Person]) -> list[Person]:
    return [person for person in people if person.side is not Side.SELLER]


def own_key(person: Person) -> str | None:
    """Gives the key of a participant's address or, if they have none, of their full name."""
    if person.email:
        return address_key(person.email)
    name = full_name_key(person)
    return full_name_index_key(name) if name else None


def domain_keys(person: Person) -> list[str]:
    domain = company_domain(person.email)
    return [domain_key(parent) for parent in parent_domains(domain)] if domain else []


def thread_keys(event: Event) -> list[str]:
    """Gives a mail's own id and those of the mail before it, or the id that a meeting's versions share."""
    if event.meeting:
        return [f"series:{event.meeting.uid}"] if event.meeting.uid else []
    own = [event.external_id] if event.external_id and event.kind is EventKind.EMAIL else []
    return [thread_key(id) for id in dict.fromkeys([*own, *event.replies_to])]


def thread_entries(event: Event) -> list[ThreadEntry]:
    """Indexes an event under its own id, its thread's first and the last two before it, which it may quote."""
    keys, people = thread_keys(event), tuple(map(identity_of, event.participants))
    return [ThreadEntry(event.id, key, event.deal_id or "", people) for key in {*keys[:2], *keys[-2:]}]


def keys_of_event(event: Event) -> set[str]:
    """Gives the keys to look up in the index of deals."""
    people = outsiders(event.participants)
    keys = {key for person in people for key in (own_key(person), *domain_keys(person)) if key}
    return keys | set(map(partner_key, keys))


def routing_keys(deal: Deal) -> set[str]:
    """Gives the keys by which an event can find a deal."""
    keys = set(map(domain_key, deal.buyer_domains))
    for contact in deal.confirmed_contacts:
        name = full_name_key(contact)
        own = [*map(address_key, contact.addresses), *([full_name_index_key(name)] if name else [])]
        if contact.side is Side.BUYER:
            keys.update(own)
        elif contact.side is Side.PARTNER:
            domain = company_domain(contact.email)
            theirs = [domain_key(domain)] if domain and not is_at(contact.email, deal.buyer_domains) else []
            keys.update(map(partner_key, (*own, *theirs)))
    return keys


def keys_of_deal(deal: Deal) -> set[str]:
    people = (person_key(contact.person_id) for contact in deal.contacts if contact.person_id)
    return {*routing_keys(deal), *people, *map(collaborator_key, deal.collaborator_ids)}


def people_changed(before: Deal | None, after: Deal) -> bool:
    """Says whether a change touched what sides and matching depend on."""
    if before is None:
        return True
    return (before.contacts, before.account, before.team) != (after.contacts, after.account, after.team)
