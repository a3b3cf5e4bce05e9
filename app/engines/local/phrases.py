"""Matching the phrases of a field's cues against a sentence."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from app.engines.local.sentences import FUNCTION_WORDS, KINDS, Sentence, plain_words

T = TypeVar("T")

GAPS = {"..": 2, "...": 6}  # the most words that each skips

_LIST = re.compile(r"<(\w+)>")
_COMMON = FUNCTION_WORDS | {"<name>", "<outsider>", "<number>"}


@dataclass(frozen=True, slots=True)
class _Slot:
    """One position in a phrase: its alternatives by first word, and how many words may come before it."""

    choices: dict[str, list[tuple[str, ...]]]
    gap: int


@dataclass(frozen=True, slots=True)
class Match:
    """The positions of the words that a phrase's first part matched, which is what a "not" would deny."""

    first: int
    last: int
    used: frozenset[int]  # the words that the phrase itself names


class Phrase:
    """A pattern of words in order: `a|b` is either, `..` and `...` skip words, and `&` joins parts."""

    def __init__(self, text: str, lists: Mapping[str, str]) -> None:
        self._parts = [slots for part in text.split(" & ") if (slots := _slots(part, lists))]
        self.needs = [frozenset(slot.choices) for part in self._parts for slot in part]

    def find(self, sentence: Sentence) -> Match | None:
        present = sentence.places.keys()
        for words in self.needs:
            if present.isdisjoint(words):
                return None
        used: list[int] = []
        for slots in self._parts:
            starts = sorted(at for word in present & slots[0].choices.keys() for at in sentence.places[word])
            dead_ends: set[tuple[int, int]] = set()
            found = next(
                filter(None, (_match_slots(slots, 0, sentence, at, dead_ends) for at in starts)), None
            )
            if not found:
                return None
            used = used or found
        return Match(min(used), max(used), frozenset(used))


class PhraseBook(Generic[T]):
    """An index of phrases, each with a meaning. Only those whose rarest word is in a sentence are tried."""

    def __init__(self, entries: Iterable[tuple[Phrase, T]]) -> None:
        self._entries = [entry for entry in entries if entry[0].needs]
        self._by_word: dict[str, list[int]] = {}
        for number, (phrase, _) in enumerate(self._entries):
            for word in min(phrase.needs, key=lambda words: len(words) + 30 * len(words & _COMMON)):
                self._by_word.setdefault(word, []).append(number)

    def find(self, sentence: Sentence) -> Iterator[tuple[T, Match]]:
        for number in sorted({n for word in sentence.places for n in self._by_word.get(word, ())}):
            phrase, meaning = self._entries[number]
            if match := phrase.find(sentence):
                yield meaning, match


def _alternatives(item: str, lists: Mapping[str, str]) -> Iterator[str]:
    """Yields the alternatives of `a|b`, with a named list's words in its place, as in `our-<chief>`."""
    for choice in item.split("|"):
        named = next((found for found in _LIST.finditer(choice) if found[1] in lists), None)
        if named is None:
            yield choice
        else:
            yield from (choice.replace(named[0], word) for word in lists[named[1]].replace("|", " ").split())


def _slots(part: str, lists: Mapping[str, str]) -> list[_Slot]:
    slots, gap = [], 0
    for item in part.split():
        if item in GAPS:
            gap += GAPS[item]
            continue
        choices: dict[str, list[tuple[str, ...]]] = {}
        for choice in _alternatives(item, lists):
            pieces = ([piece] if piece in KINDS else plain_words(piece) for piece in choice.split("-"))
            if words := [word for piece in pieces for word in piece]:
                choices.setdefault(words[0], []).append(tuple(words[1:]))
        if choices:
            slots.append(_Slot(choices, gap))
            gap = 0
    return slots


def _match_slots(
    slots: list[_Slot], index: int, sentence: Sentence, at: int, dead_ends: set[tuple[int, int]]
) -> list[int] | None:
    """Matches the slots from `index` on, starting at word `at`, and returns the positions of the words.

    `dead_ends` remembers failures, so that many gaps do not multiply the work.
    """
    words = sentence.words
    if at >= len(words) or (index, at) in dead_ends:
        return None
    for word in sorted(words[at]):
        for rest in slots[index].choices.get(word, ()):
            end = at + 1 + len(rest)
            if end > len(words) or not all(w in words[at + 1 + n] for n, w in enumerate(rest)):
                continue
            if index + 1 == len(slots):
                return list(range(at, end))
            for following in range(end, end + slots[index + 1].gap + 1):
                if tail := _match_slots(slots, index + 1, sentence, following, dead_ends):
                    return [*range(at, end), *tail]
    dead_ends.add((index, at))
    return None
