"""Keyword search of a timeline."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest

from domain.timeline.events import Event

_WORD = re.compile(r"\w{2,}")
_MOST_TERMS = 32
_STEM = 6
_WINDOW = 700  # characters of a long passage to return


@dataclass(frozen=True, slots=True)
class PassageHit:
    event: Event
    passage: int
    start: int  # of `text`, in the passage
    text: str


def search(timeline: Sequence[Event], query: str, most: int = 8) -> list[PassageHit]:
    """Passages ranked by the rarity of the query's words that they hold; later ones win a tie."""
    stems = list(dict.fromkeys(word[:_STEM] for word in _WORD.findall(query.casefold())))[:_MOST_TERMS]
    passages = [(e, i, p.text.lower()) for e in timeline for i, p in enumerate(e.passages)]
    scores: dict[int, float] = {}
    rarest: dict[int, tuple[float, int]] = {}
    for stem in stems:
        starts = re.compile(rf"\b{stem}" if stem.isascii() else stem).search
        held = {
            n: m.start() for n, (_, _, text) in enumerate(passages) if stem in text and (m := starts(text))
        }
        weight = math.log(1 + len(passages) / (len(held) or 1)) ** 2
        for n, offset in held.items():
            scores[n] = scores.get(n, 0) + weight
            rarest[n] = max(rarest.get(n, (0, 0)), (weight, offset))
    best = nlargest(most, scores, key=lambda n: (scores[n], n))
    return [_hit(passages[n][0], passages[n][1], rarest[n][1]) for n in best]


def _hit(event: Event, passage: int, offset: int) -> PassageHit:
    text = event.passages[passage].text
    start = max(0, min(offset - _WINDOW // 2, len(text) - _WINDOW))
    words = text[start : start + _WINDOW].split(" ")
    whole = words[1 if start else 0 : -1 if start + _WINDOW < len(text) else None]
    if start and whole:
        start += len(words[0]) + 1
    return PassageHit(event, passage, start, " ".join(whole or words))
