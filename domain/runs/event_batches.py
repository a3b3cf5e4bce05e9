"""Each agent's cursor in a deal's events, and how a long timeline is worked through within a budget."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from domain.common.text import estimate_tokens
from domain.timeline.events import Event, Passage

MOST_FAILURES = 3
_CUT_STEPS = 5  # in a timeline's budget
RECENT_TOKENS = 3_000  # of the events that an agent has read before, and is shown again with a new one
_FRAME_TOKENS = 15  # the tags around an event or a passage in a prompt


@dataclass(frozen=True, slots=True)
class AgentCursor:
    """How far an agent has read a deal's events.

    Events are read by date but numbered by arrival, so some past `number` may be done already.
    """

    deal_id: str
    agent_id: str
    number: int = 0
    also_done: tuple[int, ...] = ()
    partly_done: tuple[int, int] | None = None  # an event too long for one batch, and its pieces done
    failures: tuple[int, ...] = ()  # an event's number, once for each time that it failed
    first_failed_at: datetime | None = None  # when the latest of those events first failed

    def is_behind(self, through: int) -> bool:
        return self.number < through


@dataclass(frozen=True, slots=True)
class EventBatch:
    """The events that one conversation takes on, by number."""

    through: int  # the last event that it can see
    events: tuple[int, ...] = ()  # new to the agent
    later: tuple[int, ...] = ()  # left for its next batches
    piece: int = 0  # of one event that is over the budget by itself
    pieces: int = 1


def next_batch(timeline: Sequence[Event], cursor: AgentCursor, through: int, budget: int) -> EventBatch:
    done = set(cursor.also_done)
    pending = [e for e in timeline if cursor.number < e.number <= through and e.number not in done]
    taken, room = 0, budget
    for event in pending:
        room -= tokens_of(event)
        if room < 0:
            break
        taken += 1
    numbers = tuple(event.number for event in pending)
    if taken or not pending:
        return EventBatch(through, numbers[:taken], numbers[taken:])
    pieces = len(_pieces(pending[0], budget))
    number, piece = cursor.partly_done or (0, 0)
    return EventBatch(
        through, numbers[:1], numbers[1:], min(piece, pieces - 1) if number == numbers[0] else 0, pieces
    )


def advanced(cursor: AgentCursor, batch: EventBatch) -> AgentCursor:
    """Returns the cursor after a batch, or one piece of it, is done."""
    if batch.piece + 1 < batch.pieces:
        return replace(cursor, partly_done=(batch.events[0], batch.piece + 1), failures=())
    number = min(batch.later) - 1 if batch.later else max(batch.through, cursor.number)
    also_done = tuple(sorted(n for n in {*cursor.also_done, *batch.events} if n > number))
    return AgentCursor(cursor.deal_id, cursor.agent_id, number, also_done)


def failed(cursor: AgentCursor, batch: EventBatch) -> tuple[AgentCursor, int]:
    """Returns the cursor after a failure, and how many events it skips.

    It skips only those that have had all their tries.
    """
    tries = Counter((*cursor.failures, *batch.events))
    skipped = tuple(number for number in batch.events if tries[number] >= MOST_FAILURES)
    if skipped:
        left = tuple(number for number in batch.events if tries[number] < MOST_FAILURES)
        cursor = advanced(cursor, replace(batch, events=skipped, later=(*left, *batch.later)))
        for number in skipped:
            del tries[number]
    return replace(cursor, failures=tuple(tries.elements())), len(skipped)


def visible(timeline: Sequence[Event], batch: EventBatch) -> tuple[Event, ...]:
    """Returns the events that an agent may see while it works on a batch."""
    later = set(batch.later)
    return tuple(e for e in timeline if e.number <= batch.through and e.number not in later)


def cut_to_budget(timeline: Sequence[Event], batch: EventBatch, budget: int) -> list[Event]:
    """Returns the new events, and as many of the latest others as the budget allows.

    The oldest go in steps, not one by one, so that the next event's prompt mostly starts as this one does and
    is read from the cache.
    """
    kept = set(batch.events)
    if batch.pieces > 1:
        # In a replay, an event may have fewer pieces than it had: some of its words were erased since.
        pieces = (_pieces(event, budget) for event in timeline if event.number in kept)
        return [piece for each in pieces for piece in each[batch.piece : batch.piece + 1]]
    sized = [
        (event, size) for event in timeline if (size := tokens_of(event)) <= budget or event.number in kept
    ]
    step = budget // _CUT_STEPS + 1
    to_drop = math.ceil((sum(size for _, size in sized) - budget) / step) * step
    shown = []
    for event, size in sized:
        if to_drop > 0 and event.number not in kept:
            to_drop -= size
        else:
            shown.append(event)
    return shown


def new_and_recent(timeline: Sequence[Event], batch: EventBatch, budget: int) -> list[Event]:
    """Returns the new events, and the latest few of those before them that are short.

    The few do not depend on which events are new, so the agents of a run mostly get the same, and share a cache.
    """
    recent = cut_to_budget(timeline[:-1], EventBatch(batch.through), RECENT_TOKENS)
    numbers = {*batch.events, *(event.number for event in (*recent, *timeline[-1:]))}
    return cut_to_budget([event for event in timeline if event.number in numbers], batch, budget)


def tokens_of(event: Event) -> int:
    return _FRAME_TOKENS + sum(_FRAME_TOKENS + estimate_tokens(passage.text) for passage in event.passages)


def _pieces(event: Event, budget: int) -> list[Event]:
    pieces: list[list[Passage]] = [[]]
    room = budget
    for passage in event.passages:
        # A character is at most a token, so a slice of `budget` characters always fits.
        for start in range(0, len(passage.text), budget):
            text = passage.text[start : start + budget]
            size = _FRAME_TOKENS + estimate_tokens(text)
            if size > room and pieces[-1]:
                pieces.append([])
                room = budget
            pieces[-1].append(Passage(passage.author, text))
            room -= size
    return [replace(event, passages=tuple(passages)) for passages in pieces]
