"""Whether an agent's quotes are recent enough to stand against what a field holds."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from domain.deals.deals import DealState, FieldValue, ProposalStatus
from domain.deals.evidence import Evidence, newest_date, said_at
from domain.people.people import Side
from domain.timeline.events import Event

# A value was decided some time before it reached us from the CRM, so the buyer's words of this long before count.
DISPUTE_WINDOW = timedelta(days=60)


def disputable_since(current: FieldValue) -> datetime | None:
    """Returns from when on a buyer's words count against the CRM's value, or None if it is not the CRM's."""
    return current.settled_at - DISPUTE_WINDOW if current.settled_at and current.is_the_crms else None


def disputes(current: FieldValue, evidence: Sequence[Evidence]) -> bool:
    """Says whether the buyer said any of this recently enough to count against the CRM's value."""
    since = disputable_since(current)
    newest = newest_date([item for item in evidence if item.author.side is Side.BUYER])
    return since is not None and newest is not None and newest >= since


def predates_settling(
    current: FieldValue, evidence: Sequence[Evidence], prompted_by: Sequence[Event]
) -> bool:
    """Says whether a write rests only on what was said before a person or the CRM gave the value."""
    if current.settled_at is None:
        return False
    if evidence:
        return is_older(evidence, current.settled_at)
    # Leaving out the quote is no way for old mail to replace what the CRM holds.
    is_old = [_is_before(event, current.settled_at) for event in prompted_by]
    return current.is_the_crms and current.value is not None and bool(is_old) and all(is_old)


def newest_word(state: DealState, key: str) -> datetime | None:
    """Returns the date of the newest quote that a field or its open proposal rests on."""
    waiting = state.proposals_with(ProposalStatus.OPEN, key)
    return newest_date([*state.value(key).evidence, *(item for one in waiting for item in one.evidence)])


def is_late(
    newest: datetime, evidence: Sequence[Evidence], prompted_by: Sequence[Event], *, reviews: bool
) -> bool:
    """Says whether a write comes of events that arrived after the field's newest quote but were said before it.

    An agent that `reviews` the deal may go back to older words that it had read already, since the newer ones
    may be its own mistake. So may one that a recent event prompts.
    """
    if not is_older(evidence, newest):
        return False
    late = {event.id for event in prompted_by if _is_before(event, newest)}
    only_late = bool(late) and len(late) == len(prompted_by) and not reviews
    return only_late or any(item.event_id in late for item in evidence)


def is_older(evidence: Sequence[Evidence], moment: datetime) -> bool:
    """Says whether none of the quotes is known to be as recent as this moment."""
    newest = newest_date(evidence)
    return newest is None or newest < moment


def _is_before(event: Event, moment: datetime) -> bool:
    return event.undated or said_at(event) < moment
