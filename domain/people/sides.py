"""Whose side each participant of an event is on, by what is known now."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from domain.deals.deals import Deal
from domain.people.domains import company_domain, is_at
from domain.people.people import Person, Side, full_name_key, name_key
from domain.timeline.events import Event, Passage, SetSide
from domain.workspaces.config import Config
from domain.workspaces.users import User


def with_sides(event: Event, config: Config, deal: Deal | None) -> Event:
    """Works out the sides afresh from the users and, if the event is on a deal, its contacts and account.

    A side that a person set stays. One that an agent gave holds only where nothing else is known.
    """
    known = _KnownPeople(config, deal, event)
    everyone = dict.fromkeys([*(passage.author for passage in event.passages), *event.participants])
    identified = {person: known.with_side(person) for person in everyone}
    once: dict[str, Person] = {}
    for person in identified.values():
        once.setdefault(person.email or person.label.casefold(), person)
    held = {_as_given(person, event).email for person in everyone}
    return replace(
        event,
        passages=tuple(Passage(identified[passage.author], passage.text) for passage in event.passages),
        participants=tuple(once.values()),
        supplied_addresses=tuple(sorted(p.email for p in once.values() if p.email and p.email not in held)),
    )


def with_set_side(event: Event, set_side: SetSide) -> Event:
    """Records whose side someone is on, in place of any earlier word. `with_sides` then applies it."""
    kept = (old for old in event.set_sides if not old.person.is_same(set_side.person))
    person = _as_given(set_side.person, event)
    return replace(event, set_sides=(*kept, replace(set_side, person=person)))


def without_agents_sides(event: Event) -> Event:
    """Takes back what agents said of an event's speakers, which holds only on their deal."""
    return _without(event, [one for one in event.set_sides if one.is_an_agents])


def with_undone(event: Event, undone: Sequence[SetSide]) -> Event:
    """Takes back some of what agents said of an event's speakers. `with_sides` then applies that."""
    marks = (
        SetSide(Person(one.label) if one.label else replace(one.person, side=Side.UNKNOWN), one.by)
        for one in undone
    )
    event = _without(event, undone)
    return replace(event, set_sides=(*event.set_sides, *marks))


def _without(event: Event, said: Sequence[SetSide]) -> Event:
    """Drops these set sides, and gives their speakers back the labels that they had."""
    renamed = [one for one in said if one.label]
    labels = {index: Person(one.label) for one in renamed for index in _passages_of(event, one)}
    added = [one.person for one in renamed if not one.was_listed]
    kept = (person for person in event.participants if not any(map(person.is_same, added)))
    return replace(
        event,
        passages=tuple(
            Passage(labels.get(at, one.author), one.text) for at, one in enumerate(event.passages)
        ),
        participants=(*kept, *(Person(one.label) for one in renamed)),
        set_sides=tuple(one for one in event.set_sides if one not in said),
    )


def _passages_of(event: Event, said: SetSide) -> Collection[int]:
    """Finds the passages that an agent renamed. If they have shifted since, it takes all under the new name."""
    named = {index for index, one in enumerate(event.passages) if one.author.is_same(said.person)}
    return said.passages if named.issuperset(said.passages) else named


def differ(one: Event, other: Event) -> bool:
    """Says whether two versions of an event disagree on anyone's side or address."""
    return [(p.email, p.side) for p in one.participants] != [(p.email, p.side) for p in other.participants]


def users_in(event: Event, config: Config) -> list[User]:
    """Lists the users who took part, by any of their addresses."""
    users = (config.users_by_address.get(person.email or "") for person in event.participants)
    return list({user.id: user for user in users if user}.values())


def _as_given(person: Person, event: Event) -> Person:
    return replace(person, email=None) if person.email in event.supplied_addresses else person


def _set_side(event: Event, person: Person, present_side: Side) -> SetSide | None:
    same = [one for one in event.set_sides if one.person.is_same(person)]
    # Two speakers may share a name, and then only their sides tell them apart.
    return next((one for one in same if one.person.side is present_side), same[0] if same else None)


class _KnownPeople:
    """Holds all that is known of who may take part in one event."""

    def __init__(self, config: Config, deal: Deal | None, event: Event) -> None:
        self._config, self._event = config, event
        self._team = deal.team if deal else ()
        self._contacts = deal.confirmed_contacts if deal else []
        self._buyer_domains = deal.buyer_domains if deal else ()
        self._partner_domains = {
            domain
            for one in self._contacts
            if one.side is Side.PARTNER and (domain := company_domain(one.email))
        }

    def with_side(self, person: Person) -> Person:
        """Returns a participant with their side, and with the name or address that a user or contact supplies."""
        given = _as_given(person, self._event)
        set_side = _set_side(self._event, given, person.side) if self._event.set_sides else None
        by_person = set_side.person.side if set_side and not set_side.is_an_agents else None
        result = self._by_address(given, given.email) if given.email else self._by_name(given, by_person)
        if set_side and (by_person or result.side is Side.UNKNOWN):
            return replace(result, side=set_side.person.side)
        return result

    def _has_an_absent_team_members_name(self, person: Person) -> bool:
        namesakes = self._config.users_by_name.get(full_name_key(person) or "", ())
        return any(
            user.id in self._team and user not in users_in(self._event, self._config) for user in namesakes
        )

    def _by_address(self, person: Person, email: str) -> Person:
        user = self._config.users_by_address.get(email)
        contact = next((one for one in self._contacts if email in one.addresses), None)
        name = person.name or (user.name if user else contact.name if contact else None)
        if user or is_at(email, self._config.workspace.domains):
            side = Side.SELLER
        elif contact := contact or next((one for one in self._contacts if one.is_same(person)), None):
            side = contact.side
        elif is_at(email, self._buyer_domains):
            side = Side.BUYER
        elif is_at(email, self._partner_domains):
            side = Side.PARTNER
        elif self._team and self._has_an_absent_team_members_name(
            person
        ):  # they write from an address that we lack
            side = Side.SELLER
        else:
            side = Side.UNKNOWN
        return Person(name, email, side, person.title)

    def _by_name(self, person: Person, set_side: Side | None) -> Person:
        users = self._config.users_by_name.get(name_key(person.label), ())
        matches = [Person(user.name, user.email, Side.SELLER) for user in users]
        matches += [contact for contact in self._contacts if contact.is_same(person)]
        # Two people may share a name. Only a side that is given tells them apart.
        matches = [other for other in matches if set_side in (None, other.side)]
        sides, emails = {other.side for other in matches}, {other.email for other in matches}
        if len(sides) != 1:
            return Person(person.name, None, Side.UNKNOWN, person.title)
        return Person(person.name, emails.pop() if len(emails) == 1 else None, sides.pop(), person.title)
