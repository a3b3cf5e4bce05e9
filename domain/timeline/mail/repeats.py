"""Finds where one text repeats another, however it was wrapped, marked or punctuated since."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # scripts in which a character counts as a word
# Programs add, drop and rewrite link targets, image names and quote marks, so those are not words.
_WORD = re.compile(
    r"<(?:https?|mailto|tel):[^<>\s]*>|\[(?:cid|image|https?):[^\[\]\n]*\]|https?://\S+|&(?:\w{2,6}|#\d{2,5});"
    rf"|^[ \t]*[A-Z]{{1,4}}>|([{_UNSPACED}]|[^\W_{_UNSPACED}]+)",
    re.M,
)
_BREAK = re.compile(r"[.?!:…]\W{0,4}[\s\[]|[。？！]|\n\s*?\n|\n[ \t]*[^\w\s]|\s[-–—=>]+\s|\s\[")
_KEY_WORDS = 3


class Words:
    """A text as a row of folded words, with the place of each."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = " ".join(_WORD.findall(text)).casefold().split()

    def __len__(self) -> int:
        return len(self.folded)

    def breaks_before(self, index: int) -> bool:
        """Tells whether a sentence or a line starts at this word. A line that was only wrapped does not."""
        if index in (0, len(self)):
            return True
        between = self._between(index)
        if between == " ":
            return False
        return bool(_BREAK.search(between)) or ("\n" in between and not self._matches[index][1][0].islower())

    def cut_before(self, index: int) -> int:
        """Gives the offset in the text at which the word before this one, with its punctuation, ends."""
        if index == 0:
            return 0
        between = self._between(index)
        length = between.find("\n") if "\n" in between else between.rfind(" ")
        return self._matches[index - 1].end() + (len(between) if length < 0 else length)

    def slice(self, start: int, end: int) -> str:
        return self.text[self.cut_before(start) : self.cut_before(end)]

    def rows(self, length: int) -> Iterator[tuple[str, ...]]:
        """Gives every row of this many words, in order."""
        return zip(*(self.folded[skipped:] for skipped in range(length)), strict=False)

    def key_at(self, index: int) -> tuple[str, ...]:
        return tuple(self.folded[index : index + _KEY_WORDS])

    @cached_property
    def places(self) -> dict[tuple[str, ...], list[int]]:
        """Says where each row of three words starts."""
        places = defaultdict(list)
        for index, key in enumerate(self.rows(_KEY_WORDS)):
            places[key].append(index)
        return places

    @cached_property
    def _matches(self) -> list[re.Match[str]]:
        return [match for match in _WORD.finditer(self.text) if match[1]]

    def _between(self, index: int) -> str:
        end = self._matches[index].start() if index < len(self) else len(self.text)
        return self.text[self._matches[index - 1].end() : end]


@dataclass(frozen=True, slots=True)
class Repeat:
    """The words from `start` to `end`, which stand in the source from `source_start` on."""

    start: int
    end: int
    source_start: int

    @property
    def length(self) -> int:
        return self.end - self.start

    @property
    def source_end(self) -> int:
        return self.source_start + self.length


def find_repeats(words: Words, source: Words) -> list[Repeat]:
    """Lists the whole sentences and lines that stand in the source too, in one pass over the words.

    A sentence that only borrows a phrase, as in "Yes, the budget is approved", is no repeat.
    """
    repeats: list[Repeat] = []
    index = expected = 0
    while index < len(words):
        if not words.breaks_before(index):
            index += 1
            continue
        place = _place_in(source, words, index, expected)
        end = index + _common_length(words, index, source, place)
        whole = next((at for at in range(end, index, -1) if words.breaks_before(at)), index)
        if whole - index >= _KEY_WORDS or (whole > index and _is_whole_line(source, place, whole - index)):
            repeats.append(Repeat(index, whole, place))
            index, expected = whole, repeats[-1].source_end
        else:
            index = max(end, index + 1)
    return repeats


def _place_in(source: Words, words: Words, index: int, expected: int) -> int:
    """Picks the place in the source to compare with: the next one after the last repeat, if there is one."""
    places = source.places.get(words.key_at(index))
    if not places:
        return expected  # a line of one or two words can only be known by coming next
    return places[min(bisect_left(places, expected), len(places) - 1)]


def _common_length(words: Words, index: int, source: Words, place: int) -> int:
    most = min(len(words) - index, len(source) - place)
    ours, theirs = words.folded, source.folded
    return next((n for n in range(most) if ours[index + n] != theirs[place + n]), most)


def _is_whole_line(source: Words, place: int, length: int) -> bool:
    return source.breaks_before(place) and source.breaks_before(place + length)
