"""Finding a quote on a deal's timeline."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice

from domain.errors import Invalid
from domain.events import Event
from domain.people import Person, Side

MOST_QUOTES = 5
FEWEST_WORDS = 3

# One character for one, so that offsets in the plain text hold in the source.
_PLAIN = str.maketrans(dict.fromkeys('"`´‘’‚‛“”„‟«»‹›′″', "'") | dict.fromkeys("‐‑‒–—―−", "-"))
# Scripts without spaces count a character as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
# "can't" and "50,000" are single tokens, so that a quote cannot end at "can" or "50".
_TOKEN = re.compile(
    rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+(?:(?:'|(?<=\d)[.,](?=\d))[^\W{_UNSPACED}]+)*|-+|[^\s\u200b\ufeff]"
)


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
    words = [token for token in tokens if token[0].isalnum()]
    if len(words) < FEWEST_WORDS:
        raise Invalid(f"The quote {quote!r} is too short: give at least {FEWEST_WORDS} words.")
    # Most passages lack one of the long words, which is far quicker to see than to split them.
    telling = sorted((word for word in words if "'" not in word), key=len)[-4:]
    latest: Evidence | None = None
    for event in reversed(timeline):
        for index, passage in enumerate(event.passages):
            folded = passage.text.casefold()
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


def _tokens(text: str) -> list[str]:
    return ["-" if token[0] == "-" else token.casefold() for token in _TOKEN.findall(text.translate(_PLAIN))]


def _span(wanted: list[str], text: str) -> tuple[int, int] | None:
    joined = f" {' '.join(_tokens(text))} "
    at = joined.find(f" {' '.join(wanted)} ")
    if at < 0:
        return None
    first = joined.count(" ", 0, at)
    matches = list(islice(_TOKEN.finditer(text.translate(_PLAIN)), first, first + len(wanted)))
    return matches[0].start(), matches[-1].end()
