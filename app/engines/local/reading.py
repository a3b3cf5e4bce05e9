"""Finding the sentences of a timeline that bear on each field."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from app.engines.local import language, sentences
from app.engines.local.likeness import Comparer
from app.engines.local.phrases import Phrase, PhraseBook
from app.engines.local.scoring import Cue, SentenceScore, judge
from app.engines.local.sentences import Sentence
from domain.people.people import Person, Side
from domain.playbooks.fields import FieldDefinition
from domain.playbooks.playbooks import Playbook
from domain.timeline.events import Event

CACHED_CHARACTERS = 16_000_000


@dataclass(frozen=True, slots=True)
class Finding:
    hit: SentenceScore
    event: Event
    author: Person


@dataclass(frozen=True, slots=True)
class _Reading:
    hits: tuple[SentenceScore, ...]
    asks: frozenset[str]  # the fields that the passage asks about


_Meaning = tuple[str, str, str | None]  # the field's key, which list of its cues, and an option


class TimelineReader:
    """Reads for all fields at once, since they compete for a sentence and agents share the result."""

    def __init__(self, fields: Sequence[FieldDefinition]) -> None:
        self._cues = {f.key: f.cues for f in fields if f.cues}
        self._buyer_only = {f.key for f in fields if f.cues and (f.cues.buyer_only or f.needs_buyer_evidence)}
        taught = {key: c for key, c in self._cues.items() if c.topic or c.examples or c.red_examples}
        self._taught = taught.keys()
        self._comparer = Comparer(taught) if taught else None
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
        hits: list[SentenceScore] = []
        asks: set[str] = set()
        said, before = 0, ""
        for quote in sentences.split(text):
            sentence = sentences.parse(quote)
            is_question = quote.rstrip("\"”’')").endswith("?")
            if is_question or by_seller:
                asks.update(key for (key, _, _), _ in self._questions.find(sentence))
            if not is_question and sentences.is_quotable(quote):
                # An answer comes at the start of the turn; later the speaker has moved on.
                found = self._hits(sentence, by_seller, asked if said < 3 else frozenset())
                lead_in = before if found and language.leans_back(quote) else ""
                hits += (replace(hit, lead_in=lead_in) for hit in found)
                said += 1
            before = quote if quote.endswith(".") else ""
        return _Reading(tuple(hits), frozenset(asks))

    def _hits(self, sentence: Sentence, by_seller: bool, asked: frozenset[str]) -> list[SentenceScore]:
        barred = self._buyer_only if by_seller else set()
        found: dict[str, list[Cue]] = defaultdict(list)
        for (key, role, option), match in self._statements.find(sentence):
            found[key].append(Cue(role, option, match))
        comparer = self._comparer if self._taught - barred else None
        likeness = dict(comparer.likeness(sentence.text)) if comparer else {}
        keys = [key for key in found | likeness if key not in barred]
        if not keys or "aside" in (tones := language.tones(sentence)):
            return []
        judged = (
            judge(key, self._cues[key], sentence, found[key], tones, key in asked, likeness.get(key))
            for key in keys
        )
        return [hit for hit in judged if hit]


_Key = tuple[TimelineReader, str, str | None, bool, frozenset[str]]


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
def _reader(fields: _Fields) -> TimelineReader:
    return TimelineReader(fields.fields)


def reader_for(playbook: Playbook) -> TimelineReader:
    return _reader(_Fields([f for f in playbook.fields.values() if f.cues]))
