"""Finding where a quote's words were said, in time linear in the text plus the quotes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.common.errors import Invalid
from domain.deals.evidence import Evidence, evidence_in
from domain.people.people import Side
from domain.timeline.events import Event
from domain.timeline.sentences import TextRange, sentence_around
from domain.timeline.word_index import WordIndex
from domain.timeline.words import TextWords, count_words, fluent, folded

MOST_QUOTES = 5
FEWEST_WORDS = 3

# What belongs to a quote's first and last words: the "non-" of "non-compliant", a sign, the rest of "50 000".
_LEADING = re.compile(r"(?:\w+[-‐‑])+\w$|(?<!\S)[-−<>≤≥]?[$£€]?[$£€\d]$")
_TRAILING = re.compile(r"(?:(?<=\w)[-‐‑]\w+|(?<=\d)(?:[/:]\d+|[ \u00a0\u202f]\d{3}\b|[%+]))*")
_LONGEST_LEAD = 40


class QuoteFinder:
    """Finds quotes on one timeline. It indexes an event the first time that it has to look in it."""

    def __init__(self, timeline: Sequence[Event]) -> None:
        self._timeline = timeline
        self._indexes: dict[int, WordIndex] = {}  # by place on the timeline
        self._texts: dict[int, str] = {}  # likewise, in lower case
        self._answers: dict[str, Evidence | str] = {}  # for each quote, its evidence or why it is refused

    def find_all(self, quotes: Sequence[str]) -> tuple[Evidence, ...]:
        if len(quotes) > MOST_QUOTES:
            raise Invalid(f"A value takes at most {MOST_QUOTES} quotes, not {len(quotes)}.")
        return tuple(dict.fromkeys(map(self.find, quotes)))

    def find(self, quote: str) -> Evidence:
        """Returns the buyer's latest saying of these words, or else anyone's latest."""
        if quote not in self._answers:
            self._answers[quote] = self._answer(quote)
        answer = self._answers[quote]
        if isinstance(answer, str):
            raise Invalid(f"The quote {quote!r:.200} {answer}")
        return answer

    def with_authors_of(self, event: Event) -> "QuoteFinder":
        """Returns a finder for this timeline once an event's authors have changed, with the work done so far."""
        finder = QuoteFinder([event if old.id == event.id else old for old in self._timeline])
        finder._indexes, finder._texts = dict(self._indexes), dict(self._texts)
        finder._answers = dict(self._answers)
        for place, index in self._indexes.items():
            if self._timeline[place].id == event.id:
                finder._answers = {
                    quote: answer
                    for quote, answer in self._answers.items()
                    if not index.has_all(fluent(TextWords(quote)))
                }
        return finder

    def _answer(self, quote: str) -> Evidence | str:
        if count_words(quote) < FEWEST_WORDS:
            return f"is too short: give at least {FEWEST_WORDS} words."
        given = TextWords(quote)
        words = fluent(given)
        # As given first, since what looks like a filler in the quote may be a word of the source.
        for wanted in (
            [given.words, words] if FEWEST_WORDS <= len(words) < len(given.words) else [given.words]
        ):
            if found := self._latest(wanted):
                event, ranges = found
                marks = len(quote[: given.starts[0]].strip()), len(quote[given.ends[-1] :].strip())
                return evidence_in(event, _widened(event, ranges, *marks))
        return f"is not on this deal's timeline. {self._hint(words)}"

    def _latest(self, words: Sequence[str]) -> tuple[Event, list[TextRange]] | None:
        latest = None
        for event, index in self._newest_first(words):
            for ranges in index.find(words):
                if event.passages[ranges[0].passage].author.side is Side.BUYER:
                    return event, ranges
                latest = latest or (event, ranges)
        return latest

    def _hint(self, words: Sequence[str]) -> str:
        """Shows the passage that has most of the words together, if it has at least half of them."""
        most, hint = (len(set(words)) - 1) // 2, "Copy it word for word."
        for event, index in self._newest_first():
            count, ranges = index.nearest(words)
            if count > most:
                most, sentence = count, sentence_around(event, ranges)
                hint = f"Copy it word for word. The nearest, in event n={event.number}, is {sentence!r:.700}"
        return hint

    def _newest_first(self, words: Sequence[str] = ()) -> Iterator[tuple[Event, WordIndex]]:
        """Gives the events that may hold all these words. Ruling one out is much cheaper than indexing it."""
        letters = [word for word in words if word.isalnum()]
        for place in reversed(range(len(self._timeline))):
            event = self._timeline[place]
            if place not in self._indexes:
                if place not in self._texts:
                    self._texts[place] = folded(" ".join(passage.text for passage in event.passages))
                if not all(word in self._texts[place] for word in letters):
                    continue
                self._indexes[place] = WordIndex(event)
            yield event, self._indexes[place]


def _widened(event: Event, ranges: list[TextRange], marks_before: int, marks_after: int) -> list[TextRange]:
    """Takes in the whole of the first and last words, and as much punctuation around them as the quote had.

    The punctuation on both sides of an interruption stays too, so that a question is not shown as a statement.
    """
    ranges = [ranges[0], *(replace(one, start=0) for one in ranges[1:])]
    ranges[:-1] = [replace(one, end=len(event.passages[one.passage].text)) for one in ranges[:-1]]
    text, start = event.passages[ranges[0].passage].text, ranges[0].start
    if lead := _LEADING.search(text, max(start - _LONGEST_LEAD, 0), start + 1):
        start = lead.start()
    marks = text[max(start - marks_before, 0) : start]
    ranges[0] = replace(ranges[0], start=start - _count_marks(marks[::-1]))

    text, end = event.passages[ranges[-1].passage].text, ranges[-1].end
    if trail := _TRAILING.match(text, end):
        end = trail.end()
    ranges[-1] = replace(ranges[-1], end=end + _count_marks(text[end : end + marks_after]))
    return ranges


def _count_marks(text: str) -> int:
    """Counts the punctuation marks that a text starts with."""
    return next((at for at, mark in enumerate(text) if mark.isalnum() or mark.isspace()), len(text))
