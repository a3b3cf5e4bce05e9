"""Scores how well one sentence fits one field's cues."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from app.engines.local import classifier, language
from app.engines.local.examples import nearest, stems
from app.engines.local.phrases import Match, Phrase, PhraseBook
from app.engines.local.sentences import Sentence
from domain.playbooks.cues import Cues
from domain.timeline.events import Passage

ENOUGH = 3.0  # what one phrase scores; a hint scores 1
ANSWER = 1.5  # for answering a question about the field
AGAINST = 1.5
SAME_AS_EXAMPLE = 7.0  # so sharing nearly half of the words is enough
RAMBLING = 55  # words; in a longer sentence, the parts of a topic's phrase meet by chance
LIKELY = 2.0  # the classifier's points that count as a phrase does
SHORT_EVENT = 1_000  # words; a longer event has more chances to sound right by accident, so it needs more
WORDS_A_SIGN = 300  # the most that a sales conversation averages between mentions of business
PLAINLY_BAD = 2.0  # bad news in so many words outweighs what was said before


@dataclass(frozen=True, slots=True)
class SentenceScore:
    """What one sentence says of one field, whoever said it and whenever."""

    score: float
    negative: bool
    firm: bool  # no "if" or "maybe": a figure or an option can be taken from it
    option: str | None
    at: int  # where in the sentence the cue ends
    inferred: bool  # by the classifier, with no phrase to back it


@cache
def _topics() -> dict[str, Any]:
    return dict(YAML(typ="safe").load(Path(__file__).with_name("topics.yaml").read_text(encoding="utf-8")))


@cache
def _topic_book(topic: str) -> PhraseBook[str]:
    """Returns a topic's phrases, each with the name of the list that it is in."""
    words, lists = _topics()["words"], _topics()[topic]
    return PhraseBook((Phrase(text, words), role) for role, texts in lists.items() for text in texts)


def _topic_matches(
    topic: str | None, sentence: Sentence, asked: bool
) -> tuple[list[Match], list[Match], float]:
    """Returns a topic's phrases in a sentence, its negative ones, and the classifier's points for it."""
    found: dict[str, list[Match]] = defaultdict(list)
    for role, match in _topic_book(topic).find(sentence) if topic and len(sentence.words) <= RAMBLING else ():
        if role in ("subjects", "unless") or not language.is_denied(sentence, match):
            found[role].append(match)
    good = found["phrases"] + found["answers"] * asked
    bad = found["negative"] if sentence.places.keys().isdisjoint({"if", "unless"}) else []
    if found["unless"] or not (good or bad or found["subjects"]):
        return [], [], 0.0
    # A phrase also matches by chance, so the classifier must agree: on the topic, or that the news is bad.
    likeliest, likeness = classifier.classify(sentence)
    if likeliest == topic:
        return good, bad, likeness
    return [], bad if bad and classifier.is_bad_news(sentence) else [], 0.0


def likeness_needed(passages: Sequence[Passage]) -> float:
    """Returns the classifier's points that a sentence needs: infinity, if its event is not about a sale."""
    business = set(_topics()["words"]["business"].split())
    words = [word for passage in passages for word in re.findall(r"\w+", passage.text.lower())]
    signs = sum(word in business or word.removesuffix("s") in business for word in words)
    if len(words) >= WORDS_A_SIGN * (signs + 1):
        return math.inf
    return LIKELY + math.log(max(len(words) / SHORT_EVENT, 1)) / 2


class Scorer:
    """One field's cues, ready to be matched."""

    def __init__(self, cues: Cues) -> None:
        self._cues = cues
        self._examples = [(stems(text), False) for text in cues.examples]
        self._examples += [(stems(text), True) for text in cues.red_examples]
        roles = ("phrases", "hints", "negative", "red_if", "against", "unless", "questions")
        lists: list[tuple[str, str | None, tuple[str, ...]]] = [(r, None, getattr(cues, r)) for r in roles]
        lists += [("options", option, texts) for option, texts in cues.options.items()]
        self._book = PhraseBook(
            (Phrase(text, cues.words), (role, option)) for role, option, texts in lists for text in texts
        )

    def is_asked_by(self, question: Sentence) -> bool:
        roles = [role for (role, _), _ in self._book.find(question)]
        if self._cues.topic:
            roles += [role for role, _ in _topic_book(self._cues.topic).find(question)]
        return "questions" in roles

    def score(self, sentence: Sentence, asked: bool, needed: float) -> SentenceScore | None:
        """Scores a statement, or returns None if it falls short. `asked` says that it answers a question."""
        cues = self._cues
        good, bad, likeness = _topic_matches(cues.topic, sentence, asked)
        option = None
        count: Counter[str] = Counter()
        for (role, named), match in self._book.find(sentence):
            denied = language.is_denied(sentence, match)
            if role not in ("phrases", "options", "negative"):
                count[role] += not (denied and role == "red_if")
            elif not denied or (role == "phrases" and cues.negated == "keep"):
                (bad if role == "negative" else good).append(match)
                option = named or option
            elif role == "phrases" and cues.negated == "red":
                bad.append(match)
        strong = bad + good
        similarity, like_red = nearest(sentence.text, self._examples) if self._examples else (0.0, False)
        if count["unless"] or not (strong or similarity or count["hints"] or likeness):
            return None
        tones = language.tones(sentence)
        # The classifier cannot tell "no complaints" from complaints: a denial or a "maybe" costs a point.
        hedged = "doubt" in tones or not language.DENIALS.isdisjoint(sentence.places)
        is_likely = likeness - hedged >= needed
        if cues.topic and not (strong or similarity or is_likely):
            return None  # long speech holds any few hints by chance
        score = (ENOUGH - 1 + min(len(strong) + is_likely, 3)) * bool(strong or is_likely)
        score += similarity * SAME_AS_EXAMPLE + count["hints"] + ANSWER * asked - AGAINST * count["against"]
        chatter = "chatter" in tones
        if "aside" in tones or score - (chatter and bool(cues.hints or cues.topic)) < ENOUGH:
            return None
        # The rest only ranks: a firm, full sentence makes the better quote.
        fullness = min(len(sentence.words), 25) / 25 - 0.5
        score += fullness + likeness / 2 - chatter - ("doubt" in tones) + (PLAINLY_BAD if bad else 0)
        inferred = is_likely and not (strong or like_red or count["red_if"])
        sounds_bad = inferred and classifier.is_bad_news(sentence)
        negative = bool(bad or count["red_if"] or (like_red and not good) or sounds_bad)
        at = sentence.offsets[strong[0].last] if strong else 0
        firm = language.is_firm(tones) and not sounds_bad
        return SentenceScore(score, negative, firm, option, at, inferred)
