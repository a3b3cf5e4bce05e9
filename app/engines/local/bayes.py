"""Naive Bayes over a sentence's stems, word classes and neighbouring pairs."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, pairwise
from pathlib import Path

from app.engines.local import sentences
from domain.common.caches import sized_cache
from domain.common.limits import MB

_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|s|e|ly)$")
_STEM = 7  # letters; enough to tell words apart, and it joins "negotiate" with "negotiation"
_ARTICLES = ("the", "a", "an")
_DENIALS = frozenset(("not", "no", "#nobody"))
_DENIED = 4  # the words after a denial count once more, as denied
_FEATURE_BYTES, _WEIGHT_BYTES = 120, 36
_MOST_BYTES_OF_WEIGHTS = 10 * MB
_SCALE = 1000  # weights are whole numbers, so that a sum is the same in any order


def features(text: str) -> set[str]:
    """Returns what the classifier sees of a sentence: stems, word classes, pairs and negated words."""
    found: set[str] = set()
    sequence = ["^"]
    for alone, in_pairs in map(_word, sentences.written_words(text)):
        found.update(alone)
        sequence += in_pairs
    found.update(map(" ".join, pairwise(sequence)))
    if not _DENIALS.isdisjoint(found):
        for at, word in enumerate(sequence, 1):
            if word in _DENIALS:
                found.update(f"~{denied}" for denied in sequence[at : at + _DENIED])
    return found


def counted(texts: Iterable[str]) -> Counter[str]:
    return Counter(chain.from_iterable(map(features, texts)))


@sized_cache(32 * MB)
def _word(written: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Returns a word's features, and what stands for it in a pair.

    That is its class if it has one, so that pairs recur.
    """
    alone: list[str] = []
    in_pairs: list[str] = []
    for word, spellings in zip(sentences.expanded(written), sentences.keys(written, False), strict=True):
        classes = sorted(name for spelling in spellings for name in _classes().get(spelling, ()))
        kinds = sorted(spellings.intersection(sentences.KINDS))
        is_figure = word[0].isdigit() or "<number>" in kinds
        stem = kinds[0] if is_figure else _ENDING.sub("", sentences.BASE.get(word, word))[:_STEM]
        alone += (stem, *classes, *kinds)
        if word not in _ARTICLES:
            in_pairs.append((*classes, *kinds, stem)[0])
    return tuple(alone), tuple(in_pairs)


@cache
def _classes() -> dict[str, list[str]]:
    classes = defaultdict(list)
    for line in lines(Path(__file__).with_name("word-classes.txt")):
        name, words = line.split(":")
        for word in words.split():
            classes[word].append(f"#{name}")
    return classes


def lines(file: Path) -> list[str]:
    return [line for line in file.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]


class Bayes:
    """Tells groups of sentences apart, each given as the counts of its features.

    Every group is blended with `blend` features' worth of all the groups together. So a group of a few
    sentences claims little, and a word that none has seen counts for none.
    """

    def __init__(self, groups: Sequence[Counter[str]], blend: int) -> None:
        self._groups = groups
        self._sizes = [group.total() for group in groups]
        self._blend = blend
        self._weights: dict[str, tuple[int, ...]] = {}  # worked out as features are met
        self._row_bytes = _FEATURE_BYTES + _WEIGHT_BYTES * len(groups)

    def most_bytes(self) -> int:
        """Says how much memory its counts and weights may come to hold."""
        features = sum(map(len, self._groups))
        return features * _FEATURE_BYTES + min(features * self._row_bytes, _MOST_BYTES_OF_WEIGHTS)

    def scores(self, found: set[str]) -> list[float]:
        """Returns, for each group, the log of how much likelier the features are in it than in all groups."""
        rows = [row for feature in found if (row := self._weights.get(feature) or self._weigh(feature))]
        return [sum(column) / _SCALE for column in zip(*rows, strict=True)] or [0.0] * len(self._groups)

    def _weigh(self, feature: str) -> tuple[int, ...]:
        counts = [group.get(feature, 0) for group in self._groups]
        if not any(counts):
            return ()
        if len(self._weights) * self._row_bytes > _MOST_BYTES_OF_WEIGHTS:
            self._weights.clear()
        share = sum(counts) / sum(self._sizes)
        self._weights[feature] = row = tuple(
            round(_SCALE * math.log((count / share + self._blend) / (size + self._blend)))
            for count, size in zip(counts, self._sizes, strict=True)
        )
        return row
