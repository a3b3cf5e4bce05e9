"""Which deal an event belongs to. What is not certain is never guessed: it waits for a person."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from domain.deals.deals import Deal, FieldValue
from domain.people.domains import company_domain
from domain.people.people import Person, Side, is_identified
from domain.people.sides import users_in
from domain.playbooks.fields import CLOSE_DATE
from domain.timeline import keys
from domain.timeline.events import Event, EventKind, Placement, PlacementReason
from domain.timeline.keys import ThreadEntry
from domain.workspaces import access
from domain.workspaces.config import Config
from domain.workspaces.users import Role, User


@dataclass(slots=True)
class DealIndex:
    """The part of the workspace's indexes that some events need."""

    config: Config
    deals: dict[str, Deal] = field(default_factory=dict)
    values: dict[str, dict[str, FieldValue]] = field(
        default_factory=lambda: defaultdict(dict)
    )  # some, by deal
    deal_ids: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by key
    threads: dict[str, list[ThreadEntry]] = field(default_factory=lambda: defaultdict(list))  # by key

    def found_by(self, wanted: Iterable[str | None]) -> set[str]:
        return {id for key in wanted for id in self.deal_ids.get(key or "", ())}


@dataclass(frozen=True, slots=True)
class EventMatch:
    deal_id: str | None  # None if the event must wait
    placement: Placement
    suggestions: tuple[str, ...] = ()  # the ids of every deal that anything points to, the likeliest first


def match(event: Event, index: DealIndex, sender: User | None) -> EventMatch:
    """Finds the one deal of an event that names none. `sender` is None for the operator at the command line."""
    users = users_in(event, index.config)
    team_ids = {user.id for user in users}
    threads = _threads_by_deal(event, index)
    tests = _tests(event, index, threads, team_ids)
    reason, candidates = next(
        ((reason, hits) for reason, hits in tests if hits), (PlacementReason.NO_MATCH, {})
    )

    def stands_without_team(deal_id: str) -> bool:
        if reason is PlacementReason.THREAD and all(_was_on(user, threads[deal_id]) for user in users):
            return True
        return not index.deals[deal_id].team or (reason is PlacementReason.CONTACT and not users)

    kept = [id for id in candidates if _team_took_part(index.deals[id], users, event)]
    kept = kept or [id for id in candidates if stands_without_team(id)]
    if len(kept) > 1:
        kept = [id for id in kept if _may_have_been_open(id, event, index)] or kept
    if len(kept) == 1 and _may_place(sender, index.deals[kept[0]], reason, team_ids, index.config):
        return EventMatch(kept[0], Placement(reason, candidates[kept[0]]))
    others = [*candidates, *sorted(index.found_by(keys.keys_of_event(event)))]
    why = PlacementReason.SEVERAL if len(kept) > 1 else PlacementReason.NO_MATCH
    return EventMatch(None, Placement(why), tuple(dict.fromkeys([*kept, *others])))


def takes_events_from(deal: Deal, user: User | None, config: Config) -> bool:
    return user is None or user.role is Role.INTEGRATION or access.works_on(user, config, deal)


def reason_to_skip(event: Event) -> str | None:
    """Says why an event that names no deal is not worth keeping. A call or a note always is."""
    others = keys.outsiders(event.participants)
    if event.kind is EventKind.EMAIL and not others:
        return "internal mail"
    if event.meeting and not any(map(is_identified, others)) and not is_bare_cancellation(event):
        return "a meeting with nobody from outside"
    return None


def is_bare_cancellation(event: Event) -> bool:
    """Says whether a cancellation leaves out who was invited. It may even arrive before the invitation."""
    return event.meeting is not None and event.meeting.cancelled and len(event.participants) <= 1


def _threads_by_deal(event: Event, index: DealIndex) -> dict[str, set[str]]:
    """Gives everyone who has taken part in the event's thread, on each deal that has some of it."""
    people: dict[str, set[str]] = defaultdict(set)
    for key in keys.thread_keys(event):
        for entry in index.threads.get(key, ()):
            if entry.deal_id in index.deals:
                people[entry.deal_id].update(entry.people)
    return people


def _tests(
    event: Event, index: DealIndex, threads: Mapping[str, set[str]], team_ids: set[str]
) -> Iterator[tuple[PlacementReason, dict[str, str | None]]]:
    """Gives the deals that each test finds, the surest test first, each with what found it."""
    outsiders = keys.outsiders(event.participants)
    routing = [person for person in outsiders if not _is_a_partner_here(person, index, team_ids)]
    addressed = [person for person in routing if person.email]
    yield (
        PlacementReason.THREAD,
        {
            id: None
            for id in sorted(threads)
            if _shares_thread(outsiders, routing, index.deals[id], threads[id], index)
        },
    )
    yield (
        PlacementReason.CONTACT,
        {id: person.email for person in addressed for id in _by_own_key(person, index)},
    )
    yield (
        PlacementReason.ACCOUNT,
        {id: company_domain(person.email) for person in addressed for id in _by_domain(person, index)},
    )
    yield (
        PlacementReason.NAME,
        {id: person.name for person in routing if not person.email for id in _by_own_key(person, index)},
    )


def _by_own_key(person: Person, index: DealIndex) -> list[str]:
    return sorted(index.found_by([keys.own_key(person)]))


def _by_domain(person: Person, index: DealIndex) -> list[str]:
    """Finds the deals of someone's company, unless they are known as a partner on any deal."""
    is_partner = index.found_by([keys.partner_key(keys.own_key(person) or "")])
    return [] if is_partner else sorted(index.found_by(keys.domain_keys(person)))


def _shares_thread(
    outsiders: list[Person], routing: list[Person], deal: Deal, people: set[str], index: DealIndex
) -> bool:
    """Says whether an outside participant was among the `people` of the thread on this deal."""
    shared = [person for person in outsiders if _was_on_thread(person, deal, people)]
    if not shared or any(person in routing for person in shared):
        return bool(shared)
    # Only partners were, and a partner may carry a thread on with another client.
    found = {id for person in routing for id in (*_by_own_key(person, index), *_by_domain(person, index))}
    return not found or deal.id in found


def _is_a_partner_here(person: Person, index: DealIndex, team_ids: set[str]) -> bool:
    """Says whether someone may be speaking as a partner, even if they are the buyer on some other deal."""
    if person.side is Side.PARTNER:
        return True
    own = [key for key in (keys.own_key(person), *keys.domain_keys(person)) if key]
    deal_ids = index.found_by(map(keys.partner_key, own))
    return any(not team_ids or team_ids.intersection(index.deals[id].team) for id in deal_ids)


def _team_took_part(deal: Deal, users: Sequence[User], event: Event) -> bool:
    """Counts someone who handed the deal over too: in events from before then, or in all once they have left."""
    until = {member.user_id: member.until for member in deal.former_team}
    return any(
        user.id in deal.team
        or (user.id in until and (event.occurred_at <= until[user.id] or not user.active))
        for user in users
    )


def _was_on_thread(person: Person, deal: Deal, people: set[str]) -> bool:
    addresses = next((one.addresses for one in deal.contacts if person.email in one.addresses), ())
    return is_identified(person) and not people.isdisjoint([keys.identity_of(person), *addresses])


def _was_on(user: User, people: set[str]) -> bool:
    return not people.isdisjoint([user.email, *user.addresses])


def _may_have_been_open(deal_id: str, event: Event, index: DealIndex) -> bool:
    """Says whether a deal was open when the event happened, or nothing shows that it was not."""
    deal, values = index.deals[deal_id], index.values[deal_id]
    day = index.config.workspace.day_of(event.occurred_at)
    if event.undated:
        return True
    if deal.opened_on and day < deal.opened_on:
        return False
    playbook = index.config.playbooks[deal.playbook_id]
    closing = [
        value
        for key, value in values.items()
        if key in playbook.fields and value.value in playbook.fields[key].closed_options
    ]
    if not closing:
        return True
    closed_by = min(value.updated_at or deal.created_at for value in closing)
    closed_on = _date_in(values.get(CLOSE_DATE))
    return event.occurred_at <= closed_by and (closed_on is None or day <= closed_on)


def _date_in(value: FieldValue | None) -> date | None:
    try:
        return date.fromisoformat(str(value.value)) if value else None
    except ValueError:  # a playbook may give the key to another type of field
        return None


def _may_place(
    sender: User | None, deal: Deal, reason: PlacementReason, team_ids: set[str], config: Config
) -> bool:
    """Keeps members from putting words on others' deals, except in a thread that they are part of."""
    in_thread = sender is not None and sender.id in team_ids and reason is PlacementReason.THREAD
    return in_thread or takes_events_from(deal, sender, config)
