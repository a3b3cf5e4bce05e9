"""Finding where a quote's words were said, in time linear in the text plus the quotes."""

import re
from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from functools import partial
from itertools import chain
from unicodedata import category, normalize

from domain.common.errors import Invalid
from domain.deals.evidence import Evidence, evidence_at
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


class QuoteFinder:
    """Finds quotes on one timeline. It indexes an event the first time that it has to look in it."""

    def __init__(self, timeline: Sequence[Event]) -> None:
        self._timeline = timeline
        self._indexes: dict[int, _EventIndex] = {}  # by place on the timeline
        self._found: dict[str, Evidence | None] = {}

    def find_all(self, quotes: Sequence[str]) -> tuple[Evidence, ...]:
        if len(quotes) > MOST_QUOTES:
            raise Invalid(f"A value takes at most {MOST_QUOTES} quotes, not {len(quotes)}.")
        return tuple(dict.fromkeys(map(self.find, quotes)))

    def find(self, quote: str) -> Evidence:
        """Returns the buyer's latest saying of these words, or else anyone's latest."""
        if len(_WORD.findall(quote)) < FEWEST_WORDS:
            raise Invalid(f"The quote {quote!r:.200} is too short: give at least {FEWEST_WORDS} words.")
        if quote not in self._found:
            self._found[quote] = self._latest(_tokens(quote))
        if evidence := self._found[quote]:
            return evidence
        raise Invalid(f"The quote {quote!r:.200} is not on this deal's timeline. Copy it word for word.")

    def with_authors_of(self, event: Event) -> "QuoteFinder":
        """Returns a finder for this timeline once an event's authors have changed, with the work done so far."""
        finder = QuoteFinder([event if old.id == event.id else old for old in self._timeline])
        finder._indexes, finder._found = dict(self._indexes), dict(self._found)
        for place, index in self._indexes.items():
            if self._timeline[place].id == event.id:
                finder._indexes[place] = index.with_authors_of(event)
                finder._found = {
                    q: found for q, found in self._found.items() if not index.has_all(_tokens(q))
                }
        return finder

    def _latest(self, tokens: list[str]) -> Evidence | None:
        latest = None
        for place in reversed(range(len(self._timeline))):
            if place not in self._indexes:
                self._indexes[place] = _EventIndex(self._timeline[place])
            index = self._indexes[place]
            for position in index.positions_of(tokens):
                if index.author_at(position).side is Side.BUYER:
                    return index.evidence(position, len(tokens))
                latest = latest or index.evidence(position, len(tokens))
        return latest


class _EventIndex:
    """Holds an event's tokens in one row, and where each distinct token stands in it."""

    def __init__(self, event: Event) -> None:
        self._event = event
        self._tokens: list[str] = []
        self._passage_starts: list[int] = []
        for passage in event.passages:
            self._passage_starts.append(len(self._tokens))
            self._tokens += [
                *_tokens(passage.text),
                "",
            ]  # no quote has the empty token, so none spans two passages
        self._positions: dict[str, array[int]] = defaultdict(partial(array, "I"))
        for position, token in enumerate(self._tokens):
            self._positions[token].append(position)
        self._offsets: dict[int, array[int]] = {}  # by passage: where each of its tokens starts and ends

    def with_authors_of(self, event: Event) -> "_EventIndex":
        index = copy(self)
        index._event = event
        return index

    def has_all(self, tokens: list[str]) -> bool:
        return all(token in self._positions for token in tokens)

    def positions_of(self, wanted: list[str]) -> Iterator[int]:
        """Gives where the wanted tokens stand together, in order, trying only the places of the rarest one."""
        if not self.has_all(wanted):
            return
        rarest = min(range(len(wanted)), key=lambda index: len(self._positions[wanted[index]]))
        for position in self._positions[wanted[rarest]]:
            start = position - rarest
            if start >= 0 and self._tokens[start : start + len(wanted)] == wanted:
                yield start

    def author_at(self, position: int) -> Person:
        return self._event.passages[self._passage_at(position)].author

    def evidence(self, position: int, length: int) -> Evidence:
        number = self._passage_at(position)
        text, first = self._event.passages[number].text, position - self._passage_starts[number]
        if number not in self._offsets:
            spans = (match.span() for match in _TOKEN.finditer(text.translate(_PLAIN)))
            self._offsets[number] = array("I", chain.from_iterable(spans))
        start, end = self._offsets[number][2 * first], self._offsets[number][2 * (first + length) - 1]
        lead = _LEADING.search(text, max(start - _LONGEST_LEAD, 0), start + 1)
        trail = _TRAILING.match(text, end)
        return evidence_at(
            self._event, number, lead.start() if lead else start, trail.end() if trail else end
        )

    def _passage_at(self, position: int) -> int:
        return bisect_right(self._passage_starts, position) - 1


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    # Folding gives the Turkish İ a second dot.
    return normalize("NFC", _HIDDEN.sub("", text).casefold().replace("i\u0307", "i"))


def _tokens(text: str) -> list[str]:
    """Splits text into folded words and marks. Each distinct one is folded, and kept in memory, once."""
    written = _TOKEN.findall(text.translate(_PLAIN))
    folded = {token: "-" if token[0] == "-" else _folded(token) for token in set(written)}
    return [folded[token] for token in written]
