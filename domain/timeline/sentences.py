"""Where a speaker goes on after being interrupted, and the whole sentence that some of their words are in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from domain.timeline.events import Event, EventKind

_LONGEST_INTERRUPTION = 3  # words
_MOST_CONTEXT = 300  # characters on each side of a quote, for speech that has no full stops

_STOP = re.compile(r"""[.!?…]+["'”’)\]]*\s+(?=\S)|[。！？]+\s*|(?<![:\s])[^\S\n]*\n\s*\n\s*""")
# A full stop after one of these is an abbreviation's, or a transcriber's slip.
_NO_LAST_WORD = re.compile(
    r"(?:\b(?:mr|mrs|ms|dr|prof|vs|e\.g|i\.e|approx|[a-z]|an|the|to|and|but|or|if|unless|until|because"
    r"|not|cannot|never|um|uh)|n['’]t)$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class TextRange:
    """The characters `start:end` of an event's passage number `passage`."""

    passage: int
    start: int
    end: int


def resumed_at(event: Event, index: int) -> int | None:
    """Returns the passage of a call in which this one's speaker goes on, if others said little in between."""
    if event.kind is not EventKind.MEETING:
        return None
    spoken, words = event.passages[index], 0
    for later, passage in enumerate(event.passages[index + 1 : index + 2 + _LONGEST_INTERRUPTION], index + 1):
        if passage.author == spoken.author:
            return later
        count = len(passage.text.split(maxsplit=_LONGEST_INTERRUPTION))
        words += count
        # What follows a new question is its answer, and no part of the finished sentence before it.
        asks = count > 1 and passage.text.endswith("?") and spoken.text.endswith((".", "!", "?"))
        if words > _LONGEST_INTERRUPTION or asks:
            break
    return None


def words_at(event: Event, ranges: Sequence[TextRange]) -> str | None:
    """Returns the words at these places, or None if the event has no such passages."""
    if ranges[-1].passage >= len(event.passages):
        return None
    return " ".join(event.passages[one.passage].text[one.start : one.end] for one in ranges)


def sentence_around(event: Event, ranges: Sequence[TextRange]) -> str:
    """Returns the words at these places, with the rest of their first and last sentences."""
    before, quote = _said_before(event, ranges[0]), words_at(event, ranges) or ""
    text = before + quote + _said_after(event, ranges[-1])
    start, end = len(before), len(before) + len(quote)
    stops = [stop for stop in _STOP.finditer(text) if _ends_sentence(text, stop)]
    first = max((stop.end() for stop in stops if stop.end() <= start), default=0)
    last = min((stop.end() for stop in stops if stop.end() >= end), default=len(text))
    lead, rest = text[first:start], text[end:last]
    if len(lead) > _MOST_CONTEXT:
        lead = "…" + re.sub(r"^\S{0,30}\s", "", lead[-_MOST_CONTEXT:])
    if len(rest) > _MOST_CONTEXT:
        rest = re.sub(r"\s\S{0,30}$", "", rest[:_MOST_CONTEXT]) + "…"
    return (lead + quote + rest).strip()


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    if not stop[0].startswith((".", "…")) or "\n\n" in stop[0]:
        return True
    is_unfinished = _NO_LAST_WORD.search(text, max(stop.start() - 10, 0), stop.start())
    return not is_unfinished and not text[stop.end() : stop.end() + 1].islower()


def _said_before(event: Event, place: TextRange) -> str:
    index = place.passage
    said = event.passages[index].text[max(place.start - 2 * _MOST_CONTEXT, 0) : place.start]
    while len(said) <= _MOST_CONTEXT:
        earlier = range(max(index - 1 - _LONGEST_INTERRUPTION, 0), index)
        broke_off = [one for one in earlier if resumed_at(event, one) == index]
        if not broke_off:
            break
        index = broke_off[0]
        said = f"{event.passages[index].text[-2 * _MOST_CONTEXT :]} {said}"
    return said


def _said_after(event: Event, place: TextRange) -> str:
    index = place.passage
    said = event.passages[index].text[place.end : place.end + 2 * _MOST_CONTEXT]
    while len(said) <= _MOST_CONTEXT and (resumed := resumed_at(event, index)):
        index = resumed
        said = f"{said} {event.passages[index].text[: 2 * _MOST_CONTEXT]}"
    return said
