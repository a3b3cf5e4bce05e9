"""Scores how well one sentence fits one field's cues."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from app.engines.local import language
from app.engines.local.examples import Examples
from app.engines.local.phrases import Match, Phrase, PhraseBook
from app.engines.local.sentences import Sentence
from domain.playbooks.cues import Cues

ENOUGH = 3.0  # what one phrase scores; a hint scores 1
ANSWER = 1.5  # for answering a question about the field
AGAINST = 1.5
SAME_AS_EXAMPLE = 7.0  # so sharing nearly half of the words is enough
RAMBLING = 55  # words; in a longer sentence, the parts of a topic's phrase meet by chance
PLAINLY_BAD = 2.0  # bad news in so many words outweighs what was said before


@dataclass(frozen=True, slots=True)
class SentenceScore:
    """What one sentence says of one field, whoever said it and whenever."""

    score: float
    negative: bool
    firm: bool  # no "if" or "maybe": a figure or an option can be taken from it
    option: str | None
    at: int  # where in the sentence the cue ends


@cache
def _topics() -> dict[str, Any]:
    return dict(YAML(typ="safe").load(Path(__file__).with_name("topics.yaml").read_text(encoding="utf-8")))


@cache
def _topic_book(topic: str) -> PhraseBook[str]:
    """Returns a topic's phrases, each with the name of the list that it is in."""
    words, lists = _topics()["words"], _topics()[topic]
    return PhraseBook((Phrase(text, words), role) for role, texts in lists.items() for text in texts)


class Scorer:
    """One field's cues, ready to be matched."""

    def __init__(self, cues: Cues) -> None:
        self._cues = cues
        self._examples = Examples(cues) if cues.examples or cues.red_examples else None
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

    def score(self, sentence: Sentence, asked: bool) -> SentenceScore | None:
        """Scores a statement, or returns None if it falls short. `asked` says that it answers a question."""
        cues = self._cues
        good: list[tuple[Match, str | None]] = []
        bad: list[tuple[Match, str | None]] = []
        count: Counter[str] = Counter()
        for (role, option), match in (*self._book.find(sentence), *self._topic_matches(sentence, asked)):
            denied = language.is_denied(sentence, match)
            if role not in ("phrases", "topic", "options", "negative"):
                count[role] += not (denied and role == "red_if")
            elif not denied or (role == "phrases" and cues.negated == "keep"):
                (bad if role == "negative" else good).append((match, option))
            elif role == "phrases" and cues.negated == "red":
                bad.append((match, option))
        strong = bad + good
        similarity, like_red = self._examples.nearest(sentence.text) if self._examples else (0.0, False)
        # Long speech holds any few words by chance, so a topic's field takes more than hints.
        if count["unless"] or not (strong or similarity or (count["hints"] and not cues.topic)):
            return None
        tones = language.tones(sentence)
        score = (ENOUGH - 1 + min(len(strong), 3) if strong else 0) + similarity * SAME_AS_EXAMPLE
        score += count["hints"] + ANSWER * asked - AGAINST * count["against"]
        chatter = "chatter" in tones
        if "aside" in tones or score - (chatter and bool(cues.hints or cues.topic)) < ENOUGH:
            return None
        # The rest only ranks: a firm, full sentence makes the better quote.
        fullness = min(len(sentence.words), 25) / 25 - 0.5
        score += fullness - chatter - ("doubt" in tones) + (PLAINLY_BAD if bad else 0)
        negative = bool(bad or count["red_if"] or (like_red and not good))
        option = next((option for _, option in reversed(good) if option), None)
        at = sentence.offsets[strong[0][0].last] if strong else 0
        return SentenceScore(score, negative, language.is_firm(tones), option, at)

    def _topic_matches(self, sentence: Sentence, asked: bool) -> Iterator[tuple[tuple[str, None], Match]]:
        if not self._cues.topic or len(sentence.words) > RAMBLING:
            return
        found = list(_topic_book(self._cues.topic).find(sentence))
        if any(role == "unless" for role, _ in found):
            return
        for role, match in found:
            if role == "phrases" or (role == "answers" and asked):
                yield ("topic", None), match
            elif role == "negative" and not any(word & {"if", "unless"} for word in sentence.words):
                yield ("negative", None), match
