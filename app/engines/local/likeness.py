"""Measures how similar a sentence is to a field's example sentences, and whether it is bad news."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import get_args

from app.engines.local.bayes import Bayes, counted, features, lines
from domain.playbooks.cues import Cues, Topic

# These and the scales were set on the tuning deals: see docs/evaluation.md.
BLEND = 5000
RED_BLEND = 500
CLEARLY_RED = 7.0

TOPICS = Path(__file__).with_name("topics")
_RED = "! "
# Each draws its sentences away from the others, whether or not a field has it.
_RIVALS = (*get_args(Topic), "sales-talk")
_SHIPPED = ("ordinary", *_RIVALS)


@dataclass(frozen=True, slots=True)
class _Scale:
    point: float  # the lead over ordinary sentences that is worth one of the cues' points
    rivalry: float  # the share of the best other topic's lead that is taken off


_WITH_TOPIC = _Scale(6.0, 0.5)  # a sentence can bear on two topics
_EXAMPLES_ALONE = _Scale(3.0, 1.0)  # a few examples give small leads, and say little of what the field is not


@dataclass(frozen=True, slots=True)
class Likeness:
    """How similar a sentence is to a field's examples, in the cues' points, and whether it is bad news."""

    points: float
    red: bool


@dataclass(frozen=True, slots=True)
class _Examples:
    """The feature counts of a field's or a topic's example sentences."""

    good: Counter[str]
    red: Counter[str]
    both: Counter[str]


def _examples(good: Sequence[str], red: Sequence[str], topic: Topic | None = None) -> _Examples:
    parts = counted(good), counted(red)
    if topic:
        parts[0].update(_topic(topic).good)
        parts[1].update(_topic(topic).red)
    return _Examples(*parts, _summed(parts))


def _summed(parts: Sequence[Counter[str]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for part in parts:
        total.update(part)
    return total


@cache
def _topic(name: str) -> _Examples:
    texts = lines(TOPICS / f"{name}.txt")
    red = [text.removeprefix(_RED) for text in texts if text.startswith(_RED)]
    return _examples([text for text in texts if not text.startswith(_RED)], red)


@cache
def _topics_alone() -> Bayes:
    """Returns the classifier of the built-in topics, which playbooks without examples share."""
    return Bayes([_topic(name).both for name in _SHIPPED], BLEND)


@cache
def _any_bad_news() -> Bayes:
    """Returns one classifier of bad news for all topics, as it sounds alike whatever it is about."""
    topics = [_topic(name) for name in get_args(Topic)]
    return Bayes([_summed([t.good for t in topics]), _summed([t.red for t in topics])], RED_BLEND)


class Comparer:
    def __init__(self, cues: Mapping[str, Cues]) -> None:
        """Trains on the cues by field key. Each of them must have a topic, examples or both."""
        groups = [_topic(name) for name in _SHIPPED]
        self._fields: list[tuple[str, int, Topic | None]] = []  # with the number of its group
        self._bad_news: dict[str, Bayes] = {}
        for key, field in cues.items():
            if field.topic and not (field.examples or field.red_examples):
                number = _SHIPPED.index(field.topic)
            else:
                number = len(groups)
                groups.append(_examples(field.examples, field.red_examples, field.topic))
            self._fields.append((key, number, field.topic))
            if groups[number].red:
                self._bad_news[key] = Bayes([groups[number].good, groups[number].red], RED_BLEND // 4)
        has_examples = len(groups) > len(_SHIPPED)
        self._bayes = Bayes([group.both for group in groups], BLEND) if has_examples else _topics_alone()

    def most_bytes(self) -> int:
        """Says how much memory its own models may come to hold, without the one that playbooks share."""
        models = [self._bayes, *self._bad_news.values()]
        return sum(model.most_bytes() for model in models if model is not _topics_alone())

    def likeness(self, text: str) -> Iterator[tuple[str, Likeness]]:
        """Yields the key and likeness of each field for which the sentence scores at least one point."""
        found = features(text)
        scores = self._bayes.scores(found)
        leads = [score - scores[0] for score in scores]
        for key, number, topic in self._fields:
            scale = _WITH_TOPIC if topic else _EXAMPLES_ALONE
            if leads[number] < scale.point:
                continue
            rival = max(0, *(leads[n] for n, name in enumerate(_RIVALS, 1) if name != topic))
            points = (leads[number] - scale.rivalry * rival) / scale.point
            if points >= 1:
                yield key, Likeness(points, self._is_red(key, found))

    def _is_red(self, key: str, found: set[str]) -> bool:
        if key not in self._bad_news:
            return False
        good, red = _any_bad_news().scores(found)
        own_good, own_red = self._bad_news[key].scores(found)
        return red - good + (own_red - own_good) / 2 > CLEARLY_RED
