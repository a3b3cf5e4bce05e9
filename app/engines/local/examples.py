"""Measures how closely a sentence rewords one of a field's example sentences."""

import math

from app.engines.local.sentences import FUNCTION_WORDS, plain_words, stem
from domain.playbooks.cues import Cues

_FEWEST_SHARED = 2


def stems(text: str) -> frozenset[str]:
    """Returns the stems of the words that carry a text's meaning."""
    return frozenset(stem(word) for word in plain_words(text) if word not in FUNCTION_WORDS)


class Examples:
    """One field's examples, as their stems."""

    def __init__(self, cues: Cues) -> None:
        self._examples = [(stems(text), False) for text in cues.examples]
        self._examples += [(stems(text), True) for text in cues.red_examples]

    def nearest(self, text: str) -> tuple[float, bool]:
        """Returns the cosine similarity of the nearest example, from 0 to 1, and whether that one is red."""
        said = stems(text)
        similarities = (
            (shared / math.sqrt(len(said) * len(example)), red)
            for example, red in self._examples
            if (shared := len(said & example)) >= _FEWEST_SHARED
        )
        return max(similarities, default=(0.0, False))
