"""One event's words, indexed so that finding a quote costs little however long the event is."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from domain.timeline.events import Event
from domain.timeline.sentences import TextRange, resumed_at
from domain.timeline.words import TextWords, skips_in

_BREAK = ""  # no quote has this word, so none goes past it
_MOST_SKIPS = 8  # fillers and stutters in a row
_NEAR_WORDS, _NEAR_PLACES = 3, 20  # how many of a refused quote's rarest words, at how many places, are tried


class WordIndex:
    """Holds all the words in one row, in which an interrupted speaker's passages follow each other."""

    def __init__(self, event: Event) -> None:
        self._words = [_BREAK]
        self._starts, self._ends = array("I", [0]), array("I", [0])  # of each word, in its passage
        self._passages: list[int] = []  # in the row's order
        self._first_words: list[int] = []  # of those passages
        # The words that may come next after, or before, a place when a filler or stutter is left out.
        self._skips_on: dict[int, list[int]] = defaultdict(list)
        self._skips_back: dict[int, list[int]] = defaultdict(list)
        for passages in _stretches(event):
            self._add(passages, [TextWords(event.passages[index].text) for index in passages])
        self._places: dict[str, array[int]] = defaultdict(partial(array, "I"))
        for place, word in enumerate(self._words):
            self._places[word].append(place)

    def _add(self, passages: Sequence[int], pieces: Sequence[TextWords]) -> None:
        offset = len(self._words)
        for first, after in skips_in(pieces):
            self._skips_on[offset + first].append(offset + after)
            self._skips_back[offset + after - 1].append(offset + first - 1)
        for index, piece in zip(passages, pieces, strict=True):
            self._passages.append(index)
            self._first_words.append(len(self._words))
            self._words += piece.words
            self._starts.extend(piece.starts)
            self._ends.extend(piece.ends)
        self._words.append(_BREAK)
        self._starts.append(0)
        self._ends.append(0)

    def has_all(self, words: Iterable[str]) -> bool:
        return all(word in self._places for word in words)

    def find(self, wanted: Sequence[str]) -> Iterator[list[TextRange]]:
        """Gives where the wanted words stand in order, with only fillers and stutters between them."""
        if not self.has_all(wanted):
            return
        rarest = min(range(len(wanted)), key=lambda at: len(self._places[wanted[at]]))
        places = self._places[wanted[rarest]]
        lasts = self._follow(places, wanted[rarest + 1 :], 1, self._skips_on)
        firsts = self._follow(lasts, wanted[:rarest][::-1], -1, self._skips_back)
        for place in sorted(firsts):
            yield self._ranges(firsts[place], lasts[place])

    def nearest(self, wanted: Sequence[str]) -> tuple[int, list[TextRange]]:
        """Gives how many of the wanted words stand close together at best, and where."""
        distinct, best = set(wanted), (0, 0, 0)
        known = sorted(distinct & self._places.keys(), key=lambda word: (len(self._places[word]), word))
        for word in known[:_NEAR_WORDS]:
            before = wanted.index(word)
            for place in self._places[word][:_NEAR_PLACES]:
                first = self._reach(place, before + 2, -1)
                last = self._reach(place, len(wanted) - before + 2, 1)
                best = max(best, (len(distinct.intersection(self._words[first : last + 1])), first, last))
        count, first, last = best
        shared = [place for place in range(first, last + 1) if self._words[place] in distinct]
        return count, self._ranges(shared[0], shared[-1]) if shared else []

    def _follow(
        self, places: Iterable[int], wanted: Sequence[str], step: int, skips: Mapping[int, list[int]]
    ) -> dict[int, int]:
        """Reads the wanted words onward or backward from each place, and gives where those that fit end."""
        reached = {place: place for place in places}  # each with the place that it started from
        for word in wanted:
            ahead = latest = {place + step: origin for place, origin in reached.items()}
            for _ in range(_MOST_SKIPS):
                skipped = latest.keys() & skips.keys()
                latest = {to: latest[place] for place in skipped for to in skips[place] if to not in ahead}
                if not latest:
                    break
                ahead = ahead | latest
            reached = {place: origin for place, origin in ahead.items() if self._words[place] == word}
        # Of several ends, as in "to Carol, Carol", the nearest comes last and so is kept.
        return {reached[place]: place for place in sorted(reached, reverse=step > 0)}

    def _reach(self, place: int, most: int, step: int) -> int:
        """Moves up to `most` words on or back, within what the speaker said."""
        for _ in range(most):
            if self._words[place + step] == _BREAK:
                break
            place += step
        return place

    def _ranges(self, first: int, last: int) -> list[TextRange]:
        ranges = []
        while first <= last:
            at = bisect_right(self._first_words, first) - 1
            following = self._first_words[at + 1] if at + 1 < len(self._passages) else len(self._words)
            end = min(last, following - 1)
            ranges.append(TextRange(self._passages[at], self._starts[first], self._ends[end]))
            first = end + 1
        return ranges


def _stretches(event: Event) -> Iterator[list[int]]:
    """Groups the passages in which one speaker goes on through short interruptions."""
    taken: set[int] = set()
    for first in range(len(event.passages)):
        if first not in taken:
            passages = [first]
            while resumed := resumed_at(event, passages[-1]):
                passages.append(resumed)
            taken.update(passages)
            yield passages
