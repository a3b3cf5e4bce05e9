"""A dated list of the events that an agent is not shown, from which it can tell what to look up."""

import re
from collections.abc import Sequence
from datetime import tzinfo

from domain.agents.markup import escaped, lines, tag
from domain.timeline.events import Event, EventKind

_MOST_LINES = 40
_MOST_NAMES = 4
_LONGEST_TITLE = 70
_REPLY_PREFIX = re.compile(r"^(?:(?:re|fwd?|aw|wg|sv)\s*:\s*)+", re.IGNORECASE)


def index_markup(events: Sequence[Event], zone: tzinfo) -> str:
    """Gives a line to each call or note and to each thread of mail. The oldest of very many share one."""
    threads: dict[object, list[Event]] = {}
    for event in events:
        is_mail = event.kind is EventKind.EMAIL and event.subject
        threads.setdefault(_title(event).casefold() if is_mail else event.number, []).append(event)
    place = {event.number: at for at, event in enumerate(events)}
    groups = sorted(threads.values(), key=lambda group: place[group[-1].number])
    older = sorted((e for group in groups[:-_MOST_LINES] for e in group), key=lambda e: place[e.number])
    entries = [f"{_days(older, zone)}: {len(older)} older events"] if older else []
    entries += [_line(group, zone) for group in groups[-_MOST_LINES:]]
    return tag("event_index", lines([escaped(entry) for entry in entries]))


def number_ranges(numbers: Sequence[int]) -> list[str]:
    """Writes each run of events' numbers briefly, as 1-3 or 7."""
    present = set(numbers)
    starts = sorted(n for n in present if n - 1 not in present)
    ends = sorted(n for n in present if n + 1 not in present)
    return [str(a) if a == b else f"{a}-{b}" for a, b in zip(starts, ends, strict=True)]


def _line(group: Sequence[Event], zone: tzinfo) -> str:
    numbers = number_ranges([event.number for event in group])
    latest = ",".join(numbers if len(numbers) <= 6 else ["…", *numbers[-6:]])
    names = list(dict.fromkeys(passage.author.label for event in group for passage in event.passages))
    authors = _one_line(", ".join(names[:_MOST_NAMES]), 2 * _LONGEST_TITLE)
    return f"n={latest} {_days(group, zone)} {group[0].kind}, {authors}: {_title(group[0])}"


def _title(event: Event) -> str:
    opening = event.passages[0].text if event.passages else ""
    return _one_line(_REPLY_PREFIX.sub("", event.subject or "") or opening, _LONGEST_TITLE)


def _one_line(text: str, most: int) -> str:
    text = " ".join(text[: 2 * most].split())
    return text if len(text) <= most else f"{text[:most]}…"


def _days(events: Sequence[Event], zone: tzinfo) -> str:
    ends = (events[0], events[-1])
    days = ("undated" if one.undated else f"{one.occurred_at.astimezone(zone):%Y-%m-%d}" for one in ends)
    return " to ".join(dict.fromkeys(days))
