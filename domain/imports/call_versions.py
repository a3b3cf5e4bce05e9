"""Recognises a call that has been imported before, although its file may have grown since.

A call's external id is made from its opening, which stays the same when it is saved again with more words.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import islice

from domain.timeline.events import Event, NewEvent, Passage

CALL_PREFIX = "call:"
# Version 0.1 knew a call by a digest of its speakers and words, as it read them.
FIRST_DIGEST, LAST_DIGEST = "sha256:0", "sha256:g"
OPENING_CHARACTERS = 100  # of its file, by which a call that version 0.1 stored is found under any name
_OPENING_WORDS = 64
_FEWEST_WORDS = 8  # fewer could open any call
_REVISED_WORDS = 10  # at most, at its end: live captions rewrite the sentence in progress
_PUNCTUATION = ".,;:?!…-–—\"'“”"


def opening_ids(speech: Iterable[Passage]) -> tuple[str, ...]:
    """Returns a call's id, followed by the ids that shorter versions of it would have."""
    digest, ids = hashlib.sha256(), []
    for count, (label, word, could_end) in enumerate(islice(_labelled_words(speech), _OPENING_WORDS), 1):
        digest.update(f"{label}\0{_bare(word)}\0".encode())
        if could_end and count >= _FEWEST_WORDS:
            ids.append(CALL_PREFIX + digest.hexdigest()[:32])
    return tuple(dict.fromkeys([CALL_PREFIX + digest.hexdigest()[:32], *reversed(ids)]))


def _labelled_words(speech: Iterable[Passage]) -> Iterator[tuple[str, str, bool]]:
    """Yields each word after its speaker's label, and whether a file could end with it."""
    for passage in speech:
        words = passage.text.split(maxsplit=_OPENING_WORDS)
        for number, word in enumerate(words, 1):
            yield passage.author.label, word, number == len(words) or word[-1] in _PUNCTUATION


def is_same_call(one: NewEvent, other: NewEvent | Event) -> bool:
    """Tells whether two calls with the same opening are one: the longer holds all the other's words, in order."""
    shorter, longer = sorted((_words(one), _words(other)), key=len)
    if len(shorter) == len(longer):
        return shorter == longer
    if are_days_apart(one, other):
        return False
    settled = len(shorter) - min(_REVISED_WORDS, len(shorter) // 50)
    remaining = iter(longer)
    return all(word in remaining for word in shorter[:settled])


def are_days_apart(one: NewEvent, other: NewEvent | Event) -> bool:
    times = [call.occurred_at for call in (one, other) if call.occurred_at and not call.undated]
    return bool(times) and max(times) - min(times) >= timedelta(days=1)


def has_more_words(one: NewEvent, other: NewEvent | Event) -> bool:
    return len(_words(one)) > len(_words(other))


def is_read_differently(new: NewEvent, stored: Event) -> bool:
    """Tells whether one file gave other passages before."""
    return [p.text for p in new.passages] != [p.text for p in stored.passages]


def starts_with(text: str, earlier: str) -> bool:
    """Tells whether a file's text is, or goes on from, an earlier one, whose accents may have been garbled."""
    start = _ascii_letters(earlier)
    is_latin = len(start) * 2 > len(earlier)
    return text.startswith(earlier) or (is_latin and _ascii_letters(text).startswith(start))


def _ascii_letters(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "", text)


def _words(event: NewEvent | Event) -> list[str]:
    return [_bare(word) for passage in event.passages for word in passage.text.split()]


def _bare(word: str) -> str:
    return word.strip(_PUNCTUATION).casefold()
