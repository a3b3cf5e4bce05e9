"""Whether the buyer awaits a message from us, judged from who wrote to whom and not from what they said."""

from collections.abc import Sequence

from domain.people.people import Person, Side
from domain.timeline.events import Event, EventKind

_CONVERSATION = (EventKind.EMAIL, EventKind.MEETING, EventKind.SLACK)


def awaiting_answer(timeline: Sequence[Event]) -> Event | None:
    """Returns the latest message from an outsider or call with one, unless we have written to them since.

    Nobody awaits an answer to what was already old when it was imported.
    """
    ours: list[Event] = []
    for event in reversed(timeline):
        if event.kind not in _CONVERSATION:
            continue
        if _outsiders(_speakers(event)):
            return None if event.historic or any(_answers(later, event) for later in ours) else event
        if event.kind is not EventKind.MEETING:
            ours.append(event)
    return None


def _speakers(event: Event) -> list[Person]:
    """Lists all who were on a call, whoever wrote last in a chat, or a mail's sender and those it forwards."""
    authors = [passage.author for passage in event.passages]
    if event.kind is EventKind.MEETING:
        return [*authors, *event.participants]
    if event.kind is EventKind.SLACK:
        return authors[-1:]
    return authors or list(event.participants[:1])


def _outsiders(people: Sequence[Person]) -> list[Person]:
    return [person for person in people if person.side is not Side.SELLER]


def _answers(ours: Event, theirs: Event) -> bool:
    """Says whether our message went to someone who awaits one. One that lists no recipient is taken to."""
    senders = set(_speakers(ours))
    recipients = [person for person in ours.participants if person not in senders]
    if not recipients:
        return True
    if theirs.kind is EventKind.MEETING:  # a call's speakers often have no address to compare
        return bool(_outsiders(recipients))
    waiting = set(_outsiders(_speakers(theirs)))
    return any(one.is_same(other) for one in recipients for other in waiting)
