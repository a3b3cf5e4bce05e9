"""What the first release did not record about contacts and sides, recovered from the change log."""

from collections.abc import Sequence
from dataclasses import replace

from domain.deals.changes import Change
from domain.deals.deals import Deal
from domain.people.domains import company_domain, is_at
from domain.people.people import Contact, ContactOrigin, Person, Side
from domain.timeline.events import Event, SetSide
from domain.workspaces.config import Config
from domain.workspaces.users import Role


def contacts_of(deal: Deal, log: Sequence[Change]) -> list[Contact]:
    """Marks the contacts that an agent added and nobody has edited since."""
    agents: set[Contact] = set()
    for change in log:
        if isinstance(change.before, Deal) and isinstance(change.after, Deal) and change.run_id:
            old = [contact for contact in change.before.contacts if contact not in agents]
            agents.update(new for new in change.after.contacts if not any(one.is_same(new) for one in old))
    return [replace(one, origin=ContactOrigin.AGENT) if one in agents else one for one in deal.contacts]


def event_on_deal(event: Event, deal: Deal, log: Sequence[Change], config: Config) -> Event:
    """Marks as set the sides that a person corrected, and those that only a client can have given."""
    corrected = [
        new
        for change in log
        if change.key == event.id and isinstance(change.before, Event) and isinstance(change.after, Event)
        for new in change.after.participants
        if any(old.is_same(new) and old.side is not new.side for old in change.before.participants)
    ]
    updates = (change.before for change in log if isinstance(change.before, Deal))
    ever_contacts = list({contact for version in (deal, *updates) for contact in version.contacts})
    set_sides = (
        SetSide(person)
        for person in event.participants
        if person in corrected or not _was_worked_out(person, ever_contacts, config)
    )
    return replace(event, set_sides=tuple(set_sides))


def waiting_event(event: Event, config: Config) -> Event:
    """Makes a waiting event private. The command line used to send events in under an admin's name."""
    sender = config.users.get(event.sender_id or "")
    keeps_sender = sender is not None and sender.role is not Role.ADMIN
    given = (person for person in event.participants if not _was_worked_out(person, (), config))
    return replace(
        event, sender_id=event.sender_id if keeps_sender else None, set_sides=tuple(map(SetSide, given))
    )


def _was_worked_out(person: Person, contacts: Sequence[Contact], config: Config) -> bool:
    if person.side is Side.UNKNOWN:
        return True
    if person.email in config.users_by_address or is_at(person.email, config.workspace.domains):
        return person.side is Side.SELLER
    domain = company_domain(person.email)
    return any(
        contact.side is person.side
        and (contact.is_same(person) or (domain and company_domain(contact.email) == domain))
        for contact in contacts
    )
