"""Measures how closely a sentence rewords one of a field's example sentences."""

import math
import re
from collections import Counter, defaultdict

from app.engines.local.sentences import BASE, FUNCTION_WORDS, plain_words
from domain.playbooks.cues import Cues

_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|s|e|ly)$")
_FEWEST_SHARED = 2


def stems(text: str) -> frozenset[str]:
    """Returns the stems of the words that carry a text's meaning."""
    words = (BASE.get(word, word) for word in plain_words(text))
    return frozenset(_ENDING.sub("", word) for word in words if word not in FUNCTION_WORDS)


class Examples:
    """One field's examples, indexed by their stems."""

    def __init__(self, cues: Cues) -> None:
        self._first_red = len(cues.examples)
        self._stems = [stems(text) for text in (*cues.examples, *cues.red_examples)]
        self._by_stem: dict[str, list[int]] = defaultdict(list)
        for number, each in enumerate(self._stems):
            for stem in each:
                self._by_stem[stem].append(number)

    def nearest(self, text: str) -> tuple[float, bool]:
        """Returns the cosine similarity of the nearest example, from 0 to 1, and whether that one is red."""
        said = stems(text)
        shared = Counter(number for stem in said for number in self._by_stem.get(stem, ()))
        similarities = (
            (count / math.sqrt(len(said) * len(self._stems[number])), number >= self._first_red)
            for number, count in shared.items()
            if count >= _FEWEST_SHARED
        )
        return max(similarities, default=(0.0, False))
