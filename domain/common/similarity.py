"""Whether two short texts say the same thing in slightly different words. It knows English wording only."""

import re
from decimal import Decimal
from typing import NamedTuple

from rapidfuzz.distance import OSA

from domain.common.caches import sized_cache
from domain.common.limits import MB

_WORD = re.compile(
    r"[\w.+-]{1,64}@[\w.-]*\w|(?:this|next|last) (?:week|month|quarter|year)\b|\d+(?:[.,:/-]\d+)*(?:[km]\b)?"
    r"|q[1-4]\b|[^\W\d_]+",
    re.IGNORECASE,
)
_FILLER = re.compile(
    "a|an|the|to|for|with|of|on|in|at|by|and|about|regarding|re|from|up|out|over|our|their|his|her|its|us|we"
    "|them|him|you|your|that|this|it|is|are|be|so|s|please|quick|quickly|short|brief|now|asap|also|just|st|nd|rd|th"
)
_WHEN = re.compile(r"today|tomorrow|q[1-4]|first|second|third|before|after|\w+ \w+|\d.*")
_DAYS_AND_MONTHS = (
    "monday tuesday wednesday thursday friday saturday sunday january february march april may june july "
    "august september october november december"
)
_FIGURES = {
    **{name[:length]: name for name in _DAYS_AND_MONTHS.split() for length in (3, 4, 5, None)},
    **{w: str(n) for n, w in enumerate(re.split(" ", "two three four five six seven eight nine ten"), 2)},
}
_AMOUNT = re.compile(r"(\d{1,20}(?:\.\d{1,20})?)([km])")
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
        "cancel withdraw",
        "postpone delay reschedule",
        "raise increase",
        "lower reduce decrease",
    )
    for word in group.split()
}
_ENDING = re.compile("(?<=...)(ations?|ing|ed|ies|es|e|s|y)$")
_DOUBLED = re.compile(r"(?<=..)([a-z])\1$")
# One of these on one side alone turns an action into another.
_REVERSING_WORDS = frozenset({"not", "cancel", "postpon", "rais", "lower", "stop", "reject", "declin"})
# Who is meant, even in lower case: a role, an address, a text's subject, or whoever it ends by naming.
_SOMEONE = re.compile(
    r"\b(c[a-z]s?o|vp|legal|procurement)\b|^(\w+) (?:to|will)\b|\b(?:with|to) (\w+)\W*$|\b([\w.+-]{1,64}@[\w.-]*\w)"
)


class _Gist(NamedTuple):
    written: tuple[str, ...]  # every word in order, in lower case
    words: frozenset[str]  # stems, without filler
    names: frozenset[str]  # as written
    figures: frozenset[str]  # numbers and dates


def says_the_same(one: str, other: str) -> bool:
    """Tells whether two short texts mean the same.

    Texts that name another person, number or date are different, however alike the rest.
    """
    a, b = _gist(one), _gist(other)
    if not a.words or not b.words:
        return one.casefold().split() == other.casefold().split()
    only_a, only_b = _missing(a.words, b.words), _missing(b.words, a.words)
    if (
        _names_differ(a, b)
        or (only_a & a.figures and only_b & b.figures)
        or _REVERSING_WORDS & (only_a | only_b)
    ):
        return False
    overlap = 1 - (len(only_a) + len(only_b)) / (len(a.words) + len(b.words))
    # Adding detail changes less than swapping a word does.
    return overlap >= (0.8 if only_a and only_b else 0.7)


def _names_differ(a: _Gist, b: _Gist) -> bool:
    only_a, only_b = a.names.difference(b.written), b.names.difference(a.written)
    if (only_a and only_b) or _adds_someone(a, only_a) or _adds_someone(b, only_b):
        return True
    # The same words, in which two people or figures trade places and are not just listed the other way round.
    if sorted(a.written) != sorted(b.written):
        return False
    moved = [at for at, word in enumerate(a.written) if word != b.written[at]]
    return (
        len(moved) == 2
        and {a.written[at] for at in moved} <= a.names | b.names | a.figures
        and a.written[moved[0] + 1 : moved[1]] not in ((), ("and",), ("or",))
    )


def _adds_someone(gist: _Gist, new_names: frozenset[str]) -> bool:
    """Tells whether a new name is one more person, as in "Dana and Lee" but not in "Dana Ruiz"."""
    triples = zip(gist.written, gist.written[1:], gist.written[2:], strict=False)
    return any(link == "and" and {x, y} <= gist.names and {x, y} & new_names for x, link, y in triples)


@sized_cache(8 * MB)
def _gist(text: str) -> _Gist:
    found = _WORD.findall(text)
    written = tuple(word.casefold() for word in found)
    someone = {match[match.lastindex or 0] for match in _SOMEONE.finditer(text.casefold())}
    # A heading's capitals, or a shout's, mark no names.
    capitals_tell = any(word.islower() for word in found)
    words, names, figures = set(), set(), set()
    for index, word in enumerate(written):
        if _FILLER.fullmatch(word):
            continue
        if word in _FIGURES or _WHEN.fullmatch(word):
            figures.add(stem := _figure(word))
        else:
            stem = _DOUBLED.sub(r"\1", _ENDING.sub("", _SYNONYMS.get(word, word)))
            is_capital = capitals_tell and index > 0 and found[index][0].isupper()
            if word not in _SYNONYMS and (is_capital or word in someone):
                names.add(word)
        words.add(stem)
    return _Gist(written, frozenset(words), frozenset(names), frozenset(figures))


def _figure(word: str) -> str:
    """Gives a number or a date one spelling, so that 50k is 50,000 and Fri is Friday."""
    if amount := _AMOUNT.fullmatch(word):
        return f"{Decimal(amount[1]).scaleb(3 if amount[2] == 'k' else 6):f}"
    return _FIGURES.get(word) or re.sub(r",(?=\d{3}\b)", "", word)


def _missing(words: frozenset[str], others: frozenset[str]) -> frozenset[str]:
    """Returns the words that `others` lacks.

    A long word with one typing error still counts as there, but only in ASCII: in Chinese, one character
    changes the meaning.
    """
    return frozenset(
        word
        for word in words - others
        if len(word) < 7
        or not (word.isalpha() and word.isascii())
        or all(OSA.distance(word, other) > 1 for other in others)
    )
