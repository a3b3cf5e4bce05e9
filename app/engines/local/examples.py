"""Measures how closely a sentence rewords one of a field's example sentences."""

import math

from app.engines.local.sentences import FUNCTION_WORDS, plain_words, stem

_FEWEST_SHARED = 2


def stems(text: str) -> frozenset[str]:
    """Returns the stems of the words that carry a text's meaning."""
    return frozenset(stem(word) for word in plain_words(text) if word not in FUNCTION_WORDS)


def nearest(text: str, examples: list[tuple[frozenset[str], bool]]) -> tuple[float, bool]:
    """Returns the cosine similarity of the nearest example's stems, from 0 to 1, and whether that one is red."""
    said = stems(text)
    similarities = (
        (shared / math.sqrt(len(said) * len(example)), red)
        for example, red in examples
        if (shared := len(said & example)) >= _FEWEST_SHARED
    )
    return max(similarities, default=(0.0, False))
