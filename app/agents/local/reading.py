"""Finding the sentences of a timeline that bear on each field."""

import threading
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from app.agents.local import language, sentences
from app.agents.local.phrases import Match, Phrase, PhraseBook
from app.agents.local.sentences import Sentence
from domain.cues import Cues
from domain.events import Event
from domain.evidence import FEWEST_WORDS
from domain.fields import FieldDefinition
from domain.people import Person, Side
from domain.playbooks import Playbook

ENOUGH = 3.0  # what one phrase scores; a hint scores 1
ANSWER = 1.5  # for answering a question about the field
AGAINST = 1.5
CACHED_CHARACTERS = 16_000_000


@dataclass(frozen=True, slots=True)
class Hit:
    """What one sentence says of one field, whoever said it and whenever."""

    key: str
    quote: str
    score: float
    negative: bool
    firm: bool  # no "if" or "maybe": a figure or an option can be taken from it
    option: str | None
    at: int  # where in the quote the cue ends


@dataclass(frozen=True, slots=True)
class Finding:
    hit: Hit
    event: Event
    author: Person


@dataclass(frozen=True, slots=True)
class _Reading:
    hits: tuple[Hit, ...]
    asks: frozenset[str]  # the fields that the passage asks about


_Meaning = tuple[str, str, str | None]  # the field's key, which list of its cues, and an option


class Reader:
    """Reads for all fields at once, since they compete for a sentence and agents share the result."""

    def __init__(self, fields: Sequence[FieldDefinition]) -> None:
        self._cues = {f.key: f.cues for f in fields if f.cues}
        self._buyer_only = {f.key for f in fields if f.cues and (f.cues.buyer_only or f.needs_buyer_evidence)}
        self._rivals = {f.key for f in fields if f.needs_buyer_evidence}
        self._statements = self._book(
            "phrases", "hints", "negative", "red_if", "against", "unless", "options"
        )
        self._questions = self._book("questions")

    def _book(self, *roles: str) -> PhraseBook[_Meaning]:
        return PhraseBook(
            (Phrase(text, cues.words), (key, role, option))
            for key, cues in self._cues.items()
            for role in roles
            for option, texts in (cues.options if role == "options" else {None: getattr(cues, role)}).items()
            for text in texts
        )

    def findings(self, timeline: Sequence[Event]) -> dict[str, list[Finding]]:
        """By field key, oldest first."""
        found: dict[str, list[Finding]] = defaultdict(list)
        for event in timeline:
            asked: frozenset[str] = frozenset()
            for passage in event.passages:
                by_seller = passage.author.side is Side.SELLER
                key = (self, passage.text, passage.author.name, by_seller, asked)
                if (reading := _cache.get(key)) is None:
                    text = sentences.without_signature(passage.text, passage.author.name)
                    reading = _cache.put(key, self._read(text, by_seller, asked))
                asked = reading.asks
                for hit in reading.hits:
                    found[hit.key].append(Finding(hit, event, passage.author))
        return found

    def _read(self, text: str, by_seller: bool, asked: frozenset[str]) -> _Reading:
        hits: list[Hit] = []
        asks: set[str] = set()
        said = 0
        for quote in sentences.split(text):
            sentence = sentences.parse(quote)
            is_question = quote.rstrip("\"”’')").endswith("?")
            if is_question or by_seller:
                asks.update(key for (key, _, _), _ in self._questions.find(sentence))
            if not is_question and len(quote.split()) >= FEWEST_WORDS:
                # An answer comes at the start of the turn; later the speaker has moved on.
                hits += self._hits(sentence, by_seller, asked if said < 3 else frozenset())
                said += 1
        return _Reading(tuple(hits), frozenset(asks))

    def _hits(self, sentence: Sentence, by_seller: bool, asked: frozenset[str]) -> list[Hit]:
        matches: dict[str, list[tuple[str, str | None, Match]]] = defaultdict(list)
        for (key, role, option), match in self._statements.find(sentence):
            if not (by_seller and key in self._buyer_only):
                matches[key].append((role, option, match))
        if not matches or "aside" in (tones := language.tones(sentence)):
            return []
        hits = [
            hit
            for key, found in matches.items()
            if (hit := _judge(key, self._cues[key], sentence, found, tones, key in asked))
        ]
        best = max((hit.score for hit in hits if hit.key in self._rivals), default=0)
        # A sentence that is mostly about one part of a qualification says little about the others.
        return [hit for hit in hits if hit.key not in self._rivals or hit.score >= best - 1.5]


def _judge(
    key: str,
    cues: Cues,
    sentence: Sentence,
    matches: list[tuple[str, str | None, Match]],
    tones: set[str],
    asked: bool,
) -> Hit | None:
    good: list[Match] = []
    bad: list[Match] = []
    count: Counter[str] = Counter()
    option = None
    for role, named, match in matches:
        if role not in ("phrases", "options", "negative"):
            count[role] += role != "red_if" or not language.is_denied(sentence, match)
        elif not language.is_denied(sentence, match) or (role == "phrases" and cues.negated == "keep"):
            (bad if role == "negative" else good).append(match)
            option = named or option
        elif role == "phrases" and cues.negated == "red":
            bad.append(match)
    strong = bad + good
    support = count["hints"] + ANSWER * asked - AGAINST * count["against"] - ("chatter" in tones)
    if count["unless"] or (support + ENOUGH * bool(strong) + max(len(strong) - 1, 0)) < ENOUGH - bool(strong):
        return None
    score = (ENOUGH - 1 + min(len(strong), 3) if strong else 0) + support - ("doubt" in tones)
    at = sentence.offsets[strong[0].last] if strong else 0
    return Hit(key, sentence.text, score, bool(bad or count["red_if"]), language.is_firm(tones), option, at)


_Key = tuple[Reader, str, str | None, bool, frozenset[str]]


class _Cache:
    """The passages read most recently, up to a total length."""

    def __init__(self) -> None:
        self._readings: OrderedDict[_Key, _Reading] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def get(self, key: _Key) -> _Reading | None:
        with self._lock:
            if reading := self._readings.get(key):
                self._readings.move_to_end(key)
            return reading

    def put(self, key: _Key, reading: _Reading) -> _Reading:
        with self._lock:
            if key not in self._readings:
                self._readings[key] = reading
                self._size += _cost(key)
            while self._size > CACHED_CHARACTERS:
                self._size -= _cost(self._readings.popitem(last=False)[0])
        return reading


def _cost(key: _Key) -> int:
    return len(key[1]) + 400  # an entry's own weight counts too


_cache = _Cache()


@dataclass(frozen=True)
class _Fields:
    """Equal when the cues are, so that workspaces with the same playbook share a reader."""

    fields: list[FieldDefinition]

    def _signature(self) -> list[object]:
        return [(f.key, f.cues, f.needs_buyer_evidence) for f in self.fields]

    def __hash__(self) -> int:
        return hash(tuple(f.key for f in self.fields))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Fields) and self._signature() == other._signature()


@lru_cache(maxsize=32)
def _reader(fields: _Fields) -> Reader:
    return Reader(fields.fields)


def reader_for(playbook: Playbook) -> Reader:
    return _reader(_Fields([f for f in playbook.fields.values() if f.cues]))
