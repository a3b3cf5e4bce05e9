"""Which matched events a newer deal puts in doubt, so that the order of arrival does not decide their deal."""

from collections.abc import Iterable, Sequence
from datetime import date

from domain.deals.deals import Deal
from domain.timeline import keys
from domain.timeline.events import Event, PlacementReason
from domain.timeline.matching import EventMatch
from domain.timeline.open_days import MARGIN_DAYS
from domain.workspaces.workspaces import Workspace

_BY_PEOPLE = (PlacementReason.CONTACT, PlacementReason.ACCOUNT, PlacementReason.NAME)


def may_claim_more(before: Deal | None, after: Deal) -> bool:
    """Says whether a change could give a deal a claim on others' events. Only its opening date limits that."""
    if after.opened_on is None or before is None:
        return after.opened_on is not None
    if before.opened_on != after.opened_on or before.team != after.team:
        return True
    return keys.people_changed(before, after) and bool(keys.routing_keys(after) - keys.routing_keys(before))


def threads_since(timeline: Sequence[Event], opened_on: date, workspace: Workspace) -> list[list[Event]]:
    """Gives the threads that began about this day or later, and of which no person has placed any event."""

    def is_open_to_doubt(event: Event) -> bool:
        matched = event.placement and event.placement.reason in (*_BY_PEOPLE, PlacementReason.THREAD)
        is_recent = (opened_on - workspace.day_of(event.occurred_at)).days <= MARGIN_DAYS
        return bool(matched) and is_recent and not event.undated

    return [thread for thread in _threads(timeline) if all(map(is_open_to_doubt, thread))]


def matched_by_people(thread: Iterable[Event]) -> list[Event]:
    """Gives the events that brought a thread to its deal."""
    return [event for event in thread if event.placement and event.placement.reason in _BY_PEOPLE]


def is_in_doubt(deal_id: str, matches: Sequence[EventMatch]) -> bool:
    """Says whether the events that brought a thread to a deal, matched afresh, now point elsewhere too."""
    if any(match.deal_id == deal_id for match in matches):
        return False
    return any(match.deal_id or match.placement.reason is PlacementReason.SEVERAL for match in matches)


def _threads(timeline: Iterable[Event]) -> list[list[Event]]:
    """Groups the events that share any thread key, directly or through others."""
    joined: dict[str, str] = {}

    def root_of(key: str) -> str:
        while joined.setdefault(key, key) != key:
            joined[key] = joined[joined[key]]
            key = joined[key]
        return key

    events = list(timeline)
    for event in events:
        for key in keys.thread_keys(event):
            joined[root_of(event.id)] = root_of(key)
    threads: dict[str, list[Event]] = {}
    for event in events:
        threads.setdefault(root_of(event.id), []).append(event)
    return list(threads.values())
