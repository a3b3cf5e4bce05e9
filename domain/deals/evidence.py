"""Finding a quote on a deal's timeline."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from unicodedata import category, normalize

from domain.common.errors import Invalid
from domain.people.people import Person, Side
from domain.timeline.events import Event

MOST_QUOTES = 5
FEWEST_WORDS = 3

# One character for one, so that offsets in the plain text hold in the source.
_PLAIN = str.maketrans(dict.fromkeys('"`´‘’‚‛“”„‟«»‹›′″', "'") | dict.fromkeys("‐‑‒–—―−", "-"))
# Scripts without spaces count a character as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
# Soft hyphens, zero-width characters and direction marks, which nobody who copies a quote can see.
_UNSEEN = "\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
# Accents and vowel signs, which \w leaves out although they are part of their word.
_MARKS = "".join(c for c in map(chr, [*range(0x300, 0x2000), 0x3099, 0x309A]) if category(c)[0] == "M")
_LETTERS = rf"[^\W{_UNSPACED}]+(?:[{_MARKS}{_UNSEEN}]+[^\W{_UNSPACED}]*)*"
# "can't" and "50,000" are single tokens, so that a quote cannot end at "can" or "50".
_TOKEN = re.compile(
    rf"[{_UNSPACED}][{_MARKS}]*|{_LETTERS}(?:(?:'|(?<=\d)[.,](?=\d)){_LETTERS})*|-+|[^\s{_UNSEEN}]"
)
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_][^\s—…{_UNSPACED}]*")
_HIDDEN = re.compile(f"[{_UNSEEN}]")
# What belongs to a quote's first and last words: the "non-" of "non-compliant", a minus, the rest of "50 000".
_LEADING = re.compile(r"(?:\w+[-‐‑])+\w$|(?<!\S)[-−]\d$")
_TRAILING = re.compile(r"(?:(?<=\w)[-‐‑]\w+|(?<=\d)(?:[/:]\d+|[ \u00a0\u202f]\d{3}\b))*")
_LONGEST_LEAD = 40


@dataclass(frozen=True, slots=True)
class Evidence:
    """The source's own wording, at `start:end` of passage number `passage`."""

    quote: str
    event_id: str
    event_number: int
    passage: int
    start: int
    end: int
    author: Person
    occurred_at: datetime
    undated: bool = False


def find_quotes(quotes: Sequence[str], timeline: Sequence[Event]) -> tuple[Evidence, ...]:
    if len(quotes) > MOST_QUOTES:
        raise Invalid(f"A value takes at most {MOST_QUOTES} quotes, not {len(quotes)}.")
    return tuple(dict.fromkeys(find_quote(quote, timeline) for quote in quotes))


def find_quote(quote: str, timeline: Sequence[Event]) -> Evidence:
    """The buyer's latest saying of these words, or else anyone's latest."""
    tokens = _tokens(quote)
    if len(_WORD.findall(quote)) < FEWEST_WORDS:
        raise Invalid(f"The quote {quote!r:.200} is too short: give at least {FEWEST_WORDS} words.")
    # Most passages lack one of the long words, which is far quicker to see than to split them.
    telling = sorted((word for word in tokens if word[0].isalnum() and "'" not in word), key=len)[-4:]
    latest: Evidence | None = None
    for event in reversed(timeline):
        for index, passage in enumerate(event.passages):
            folded = _folded(passage.text)
            if not all(word in folded for word in telling) or not (span := _span(tokens, passage.text)):
                continue
            evidence = evidence_at(event, index, *span)
            if passage.author.side is Side.BUYER:
                return evidence
            latest = latest or evidence
    if latest is None:
        raise Invalid(f"The quote {quote!r:.200} is not on this deal's timeline. Copy it word for word.")
    return latest


def evidence_at(event: Event, index: int, start: int, end: int) -> Evidence:
    passage = event.passages[index]
    quote = passage.text[start:end]
    return Evidence(
        quote, event.id, event.number, index, start, end, passage.author, said_at(event), event.undated
    )


def said_at(event: Event) -> datetime:
    """An invitation's words are as old as the invitation, not as new as its meeting."""
    sent_at = event.meeting.stamped_at if event.meeting else None
    return min(sent_at or event.occurred_at, event.received_at)


def from_buyer(evidence: Sequence[Evidence]) -> bool:
    return any(item.author.side is Side.BUYER for item in evidence)


def newest_date(evidence: Sequence[Evidence]) -> datetime | None:
    return max((item.occurred_at for item in evidence if not item.undated), default=None)


def is_stale(evidence: Sequence[Evidence], after_days: int | None, now: datetime) -> bool:
    if not evidence or after_days is None:
        return False
    newest = newest_date(evidence)
    return newest is None or now - newest > timedelta(days=after_days)


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    # Folding gives the Turkish İ a second dot.
    return normalize("NFC", _HIDDEN.sub("", text).casefold().replace("i\u0307", "i"))


def _tokens(text: str) -> list[str]:
    return ["-" if token[0] == "-" else _folded(token) for token in _TOKEN.findall(text.translate(_PLAIN))]


def _span(wanted: list[str], text: str) -> tuple[int, int] | None:
    joined = f" {' '.join(_tokens(text))} "
    at = joined.find(f" {' '.join(wanted)} ")
    if at < 0:
        return None
    first = joined.count(" ", 0, at)
    matches = list(islice(_TOKEN.finditer(text.translate(_PLAIN)), first, first + len(wanted)))
    start, end = matches[0].start(), matches[-1].end()
    lead = _LEADING.search(text, max(start - _LONGEST_LEAD, 0), start + 1)
    trail = _TRAILING.match(text, end)
    return lead.start() if lead else start, trail.end() if trail else end
