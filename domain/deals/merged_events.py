"""Joining two timelines: which events are the same, and what the agents have read already."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from domain.runs.event_batches import AgentCursor
from domain.timeline import ingest
from domain.timeline.event_edits import latest_version
from domain.timeline.events import Event, EventKind


def copies(kept: Sequence[Event], other: Sequence[Event]) -> dict[str, Event]:
    """Finds the kept deal's copy of each event that is on both deals, by the id of the other's."""
    candidates = defaultdict(list)
    for event in kept:
        candidates[event.external_id or event.occurred_at].append(event)
    return {
        event.id: copy
        for event in other
        for copy in candidates[event.external_id or event.occurred_at]
        if _is_same(copy, event)
    }


def joined(kept: Event, other: Event) -> Event:
    """Returns the kept copy of an event, with the other's later news and the sides that were set on it."""
    latest = replace(latest_version(kept, other), deal_id=kept.deal_id)
    more = (new for new in other.set_sides if not any(new.person.is_same(s.person) for s in latest.set_sides))
    return replace(latest, set_sides=(*latest.set_sides, *more))


def having_read(cursor: AgentCursor, theirs: AgentCursor, numbers: Mapping[int, int]) -> AgentCursor:
    """Marks as read what the agent has read on the other deal. `numbers` gives each old number's new one."""
    done = set(theirs.also_done)
    read = (new for old, new in numbers.items() if old <= theirs.number or old in done)
    return replace(cursor, also_done=tuple(sorted({*cursor.also_done, *read})))


def _is_same(one: Event, other: Event) -> bool:
    """Says whether two events are one. A client's ids may repeat from deal to deal, so an id is not enough."""
    if one.meeting and other.meeting:
        same_series = one.meeting.uid is not None and one.meeting.uid == other.meeting.uid
        if one.external_id and same_series:
            return True
        if one.meeting.starts_at != other.meeting.starts_at:
            return False
    if not ingest.is_alike(one, other) or one.subject != other.subject:
        return False
    if one.external_id and one.kind is EventKind.EMAIL and one.occurred_at == other.occurred_at:
        return True  # its quoted history may have been cut differently
    return [passage.text for passage in one.passages] == [passage.text for passage in other.passages]
