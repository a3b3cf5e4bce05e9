"""Naive Bayes, trained on the sentences in topic-examples/, for evidence that no phrase foresaw."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import get_args

from app.engines.local.sentences import KINDS, Sentence, parse, plain_words, stem
from domain.playbooks.cues import Topic

_TOPICS: tuple[str, ...] = get_args(Topic)
_GROUPS = ("ordinary", "sales-talk", *_TOPICS)
_RED = "! "
_STEM = 7  # letters; enough to tell words apart, and it joins "negotiate" with "negotiation"
_DENIED = 4  # the words after a denial count once more, as denied
_USUAL_LENGTH = 25  # words; a longer sentence gathers more by chance, so its lead is scaled down
_POINT, _CLEARLY_RED = 6.0, 5.0  # log odds


class _Bayes:
    """Tells groups of sentences apart, each given as the counts of its features.

    Each group is blended with `blend` features' worth of all of them, so that a rare word claims little.
    """

    def __init__(self, groups: Sequence[Counter[str]], blend: int) -> None:
        self._groups, self._blend = groups, blend
        self._sizes = [group.total() for group in groups]
        self._known = set[str]().union(*groups)
        self._weights = cache(self._weigh)

    def scores(self, features: set[str]) -> list[float]:
        """Returns, for each group, the log of how much likelier the features are in it than in all groups."""
        rows = map(self._weights, features & self._known)
        return [math.fsum(column) for column in zip(*rows, strict=True)] or [0.0] * len(self._groups)

    def _weigh(self, feature: str) -> list[float]:
        share = sum(group[feature] for group in self._groups) / sum(self._sizes)
        pairs = zip(self._groups, self._sizes, strict=True)
        return [math.log((g[feature] / share + self._blend) / (size + self._blend)) for g, size in pairs]


def classify(sentence: Sentence) -> tuple[str, float]:
    """Returns the likeliest topic, and its points: its lead over ordinary talk, less half the next's."""
    ordinary, *others = _by_topic().scores(_features(sentence))
    leads = {group: score - ordinary for group, score in zip(_GROUPS[1:], others, strict=True)}
    topic = max(_TOPICS, key=lambda topic: leads[topic])
    lead = leads.pop(topic) - max(0, *leads.values()) / 2
    return topic, lead / _POINT / max(len(sentence.words) / _USUAL_LENGTH, 1)


def is_bad_news(sentence: Sentence) -> bool:
    """Tells whether a sentence is clearly bad news, which sounds much alike whatever its topic."""
    good, red = _by_news().scores(_features(sentence))
    return red - good > _CLEARLY_RED


@cache
def _by_topic() -> _Bayes:
    return _Bayes([_counts(name, False) + _counts(name, True) for name in _GROUPS], blend=5000)


@cache
def _by_news() -> _Bayes:
    return _Bayes([sum((_counts(t, red) for t in _TOPICS), Counter()) for red in (False, True)], blend=500)


@cache
def _counts(name: str, red: bool) -> Counter[str]:
    lines = (line for line in _lines(f"topic-examples/{name}.txt") if line.startswith(_RED) == red)
    return Counter(feature for line in lines for feature in _features(parse(line.removeprefix(_RED))))


def _features(sentence: Sentence) -> set[str]:
    """Returns a sentence's stems, word classes, neighbouring pairs and denied words."""
    words = [_word(*each) for each in zip(plain_words(sentence.text), sentence.words, strict=True)]
    sequence = ["^", *(word[0] for word in words if word[0] not in ("the", "a", "an"))]
    denials = [at for at, word in enumerate(sequence, 1) if word in ("not", "no", "#nobody")]
    denied = (f"~{word}" for at in denials for word in sequence[at : at + _DENIED])
    return set(map(" ".join, pairwise(sequence))).union(denied, *words)


@lru_cache(20_000)
def _word(word: str, spellings: frozenset[str]) -> tuple[str, ...]:
    """Returns a word's features. Its class comes first, to stand for it in a pair, so that pairs recur."""
    classes = sorted(name for spelling in spellings for name in _classes().get(spelling, ()))
    is_figure = word[0].isdigit() or "<number>" in spellings
    return (*classes, *sorted(spellings.intersection(KINDS)), *([] if is_figure else [stem(word)[:_STEM]]))


@cache
def _classes() -> dict[str, list[str]]:
    classes = defaultdict(list)
    for name, words in (line.split(":") for line in _lines("word-classes.txt")):
        for word in words.split():
            classes[word].append(f"#{name}")
    return classes


def _lines(name: str) -> list[str]:
    text = (Path(__file__).parent / name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and line[0] != "#"]
