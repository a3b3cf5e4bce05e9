"""What a deal's change log holds copies of."""

from collections.abc import Iterator, Sequence

from domain.deals.changes import Change
from domain.deals.deals import Deal, FieldValue, Proposal
from domain.deals.evidence import Evidence
from domain.timeline.events import Event


def former_events(log: Sequence[Change]) -> list[Event]:
    """Returns the versions of events that were since changed or taken off, the latest first."""
    return [change.before for change in reversed(log) if isinstance(change.before, Event)]


def former_deals(log: Sequence[Change]) -> list[Deal]:
    return [change.before for change in log if isinstance(change.before, Deal)]


def quotes_in(log: Sequence[Change]) -> Iterator[Evidence]:
    for change in log:
        if isinstance(change.after, FieldValue | Proposal):
            yield from change.after.evidence
