"""Whether two short texts say the same thing in slightly different words."""

import re
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

_WORD = re.compile(r"\d+(?:[.,:/-]\d+)*|[^\W\d_]+\d*")
_FILLER = re.compile(
    "a|an|the|to|for|with|of|on|in|at|by|and|about|regarding|re|from|up|out|over|our|their|his|her|its|us|we"
    "|them|him|you|your|that|this|it|is|are|be|so|s|please|quick|quickly|short|brief|now|asap|also|just|st|nd|rd|th"
)
_WHEN = re.compile(
    "(mon|tues|wednes|thurs|fri|satur|sun|to)day|tomorrow|january|february|march|april|may|june|july|august"
    "|(septem|octo|novem|decem)ber|q[1-4]|two|three|four|five|six|seven|eight|nine|ten|first|second|third"
    r"|before|after|\d.*"
)
_SYNONYMS = {
    word: group.split()[0]
    for group in (
        "schedule book arrange set setup organise organize hold",
        "meeting call session meet conversation chat",
        "send share email forward provide deliver",
        "ask request get obtain",
        "confirm verify validate check clarify",
        "prepare draft create build write",
        "identify find determine learn",
        "introduce intro introduction",
        "review discuss",
        "not never don",
    )
    for word in group.split()
}
_ENDING = re.compile("(?<=...)(ations?|ing|ed|es|e|s)$")


class _Gist(NamedTuple):
    words: frozenset[str]
    names: frozenset[str]
    figures: frozenset[str]  # numbers and dates


def says_the_same(one: str, other: str) -> bool:
    """Texts that name another person, number or date are different, however alike the rest."""
    a, b = _gist(one), _gist(other)
    only_a, only_b = _missing(a.words, b.words), _missing(b.words, a.words)
    if (only_a & a.names and only_b & b.names) or (only_a & a.figures and only_b & b.figures):
        return False
    if "not" in only_a | only_b:
        return False
    overlap = 1 - (len(only_a) + len(only_b)) / (len(a.words) + len(b.words) or 1)
    # Adding detail changes less than swapping a word does.
    return overlap >= (0.8 if only_a and only_b else 0.7)


@lru_cache(maxsize=2048)
def _gist(text: str) -> _Gist:
    words, names, figures = set(), set(), set()
    for index, written in enumerate(_WORD.findall(text)):
        word = written.casefold()
        if _FILLER.fullmatch(word):
            continue
        if _WHEN.fullmatch(word):
            stem = word.replace(",", "")
            figures.add(stem)
        else:
            stem = _ENDING.sub("", _SYNONYMS.get(word, word))
            if index and written[0].isupper():
                names.add(stem)
        words.add(stem)
    return _Gist(frozenset(words), frozenset(names), frozenset(figures))


def _missing(words: frozenset[str], others: frozenset[str]) -> frozenset[str]:
    """A long word with one slip of the hand is still that word."""
    return frozenset(
        word
        for word in words - others
        if len(word) < 7 or not word.isalpha() or all(OSA.distance(word, other) > 1 for other in others)
    )
