"""Scores how well one sentence fits one field's cues."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from app.engines.local import language
from app.engines.local.likeness import Likeness
from app.engines.local.phrases import Match
from app.engines.local.sentences import Sentence
from domain.playbooks.cues import Cues

ENOUGH = 3.0  # what one phrase scores; a hint scores 1
ANSWER = 1.5  # for answering a question about the field
AGAINST = 1.5
PLAINLY_BAD = 2.0  # bad news in so many words outweighs what was said before


@dataclass(frozen=True, slots=True)
class SentenceScore:
    """What one sentence says of one field, whoever said it and whenever."""

    key: str
    quote: str
    score: float
    negative: bool
    firm: bool  # no "if" or "maybe": a figure or an option can be taken from it
    option: str | None
    at: int  # where in the quote the cue ends
    lead_in: str = ""  # the sentence before, when this one refers back to it


@dataclass(frozen=True, slots=True)
class Cue:
    """One phrase that matched."""

    role: str  # the list of the cues that it is in
    option: str | None
    match: Match


def judge(
    key: str,
    cues: Cues,
    sentence: Sentence,
    found: Sequence[Cue],
    tones: set[str],
    asked: bool,
    likeness: Likeness | None,
) -> SentenceScore | None:
    """Scores a sentence for a field from the cues that it matched, or returns None if it falls short."""
    good: list[Cue] = []
    bad: list[Cue] = []
    count: Counter[str] = Counter()
    for cue in found:
        denied = language.is_denied(sentence, cue.match)
        if cue.role not in ("phrases", "options", "negative"):
            if not (denied and cue.role == "red_if"):
                count[cue.role] += 1
        elif not denied or (cue.role == "phrases" and cues.negated == "keep"):
            (bad if cue.role == "negative" else good).append(cue)
        elif cue.role == "phrases" and cues.negated == "red":
            bad.append(cue)
    strong = bad + good
    score = ENOUGH - 1 + min(len(strong), 3) if strong else 0
    score += count["hints"] + (ANSWER if asked else 0) - AGAINST * count["against"]
    chatter_penalty = 1 if "chatter" in tones else 0
    score += likeness.points if likeness else 0
    # Small talk takes one more hint to outweigh, so it is held against no field that has only phrases.
    if count["unless"] or score - (chatter_penalty if cues.hints else 0) < ENOUGH:
        return None
    # The rest only ranks: a firm, full sentence makes the better quote.
    fullness = min(len(sentence.words), 25) / 25 - 0.5
    doubt_penalty = 1 if "doubt" in tones else 0
    score += fullness - chatter_penalty - doubt_penalty + (PLAINLY_BAD if bad else 0)
    negative = bool(bad or count["red_if"] or (likeness and likeness.red and not good))
    option = next((cue.option for cue in reversed(good) if cue.option), None)
    at = sentence.offsets[strong[0].match.last] if strong else 0
    return SentenceScore(key, sentence.text, score, negative, language.is_firm(tones), option, at)
