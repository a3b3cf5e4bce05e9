"""Where a speaker goes on after being interrupted, and the whole sentence that some of their words are in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from domain.timeline.events import Event, EventKind

_LONGEST_INTERRUPTION = 3  # words
_MOST_CONTEXT = 300  # characters on each side of a quote, for speech that has no full stops

_STOP = re.compile(r"""[.!?…]+["'”’)\]]*\s+(?=\S)|[。！？]+\s*|(?<![:\s])[^\S\n]*\n\s*\n\s*""")
# A sentence that is cut short may lose its "not", so any doubt about a stop makes it longer.
# A stop after one of these is an abbreviation's, a list's, or a transcriber's slip.
_NO_LAST_WORD = re.compile(
    r"(?:\b(?:mr|mrs|ms|dr|prof|vs|e\.g|i\.e|approx|inc|ltd|corp|co|dept|[a-z]|an|the|to|and|but|or|if|unless"
    r"|until|because|not|cannot|never|um|uh)|n['’]t|\w no|(?:^|\n) *\d\d?)$",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r"[\d$£€]|(?:if|unless|except|provided|assuming|only if|as long as)\b", re.IGNORECASE)
_LIST_ITEM = re.compile(r"(?:[-*•–]|\d\d?[.)]) ")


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
    marks, following = stop[0], text[stop.end() : stop.end() + 20]
    if "\n" in marks and _LIST_ITEM.match(following):
        return False
    is_unfinished = _NO_LAST_WORD.search(text, max(stop.start() - 10, 0), stop.start())
    if marks.count("\n") > 1:
        return not (is_unfinished and marks.isspace())
    if marks.startswith(("..", "…")) or following[:1].islower():
        return False
    return not marks.startswith(".") or not (is_unfinished or _GOES_ON.match(following))


def _continued_at(event: Event, index: int) -> tuple[int, str] | None:
    """Returns the passage in which this one's speaker goes on, and what joins the two.

    No quote runs past a longer interruption, but a sentence that was plainly broken off does.
    """
    if resumed := resumed_at(event, index):
        return resumed, " "
    spoken = event.passages[index]
    if event.kind is not EventKind.MEETING or spoken.text.endswith((".", "!", "?")):
        return None
    for later, passage in enumerate(event.passages[index + 1 : index + 2 + _LONGEST_INTERRUPTION], index + 1):
        if passage.author == spoken.author:
            return (later, " … ") if passage.text[:1].islower() else None
    return None


def _said_before(event: Event, place: TextRange) -> str:
    index = place.passage
    said = event.passages[index].text[max(place.start - 2 * _MOST_CONTEXT, 0) : place.start]
    while len(said) <= _MOST_CONTEXT:
        earlier = range(max(index - 1 - _LONGEST_INTERRUPTION, 0), index)
        broke_off = [(one, to[1]) for one in earlier if (to := _continued_at(event, one)) and to[0] == index]
        if not broke_off:
            break
        index, joint = broke_off[0]
        said = event.passages[index].text[-2 * _MOST_CONTEXT :] + joint + said
    return said


def _said_after(event: Event, place: TextRange) -> str:
    index = place.passage
    said = event.passages[index].text[place.end : place.end + 2 * _MOST_CONTEXT]
    while len(said) <= _MOST_CONTEXT and (continued := _continued_at(event, index)):
        index, joint = continued
        said += joint + event.passages[index].text[: 2 * _MOST_CONTEXT]
    return said
