"""Finding the sentences of a timeline that bear on each field."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.engines.local import language, sentences
from app.engines.local.likeness import Comparer
from app.engines.local.phrases import Phrase, PhraseBook
from app.engines.local.scoring import Cue, SentenceScore, judge
from app.engines.local.sentences import Sentence
from domain.common.caches import SizedCache, bytes_held
from domain.common.limits import MB
from domain.people.people import Person, Side
from domain.playbooks.fields import FieldDefinition
from domain.playbooks.playbooks import Playbook
from domain.timeline.events import Event

# An unknown speaker may be the buyer, so their words are read as if they were. The server holds back the signal.
NOT_THE_BUYER = (Side.SELLER, Side.PARTNER)


@dataclass(frozen=True, slots=True)
class Finding:
    """A sentence that bears on a field, with the event that holds it and its author."""

    hit: SentenceScore
    event: Event
    author: Person


@dataclass(frozen=True, slots=True)
class _Reading:
    hits: tuple[SentenceScore, ...]
    asks: frozenset[str]  # the fields that the passage asks about


_Meaning = tuple[str, str, str | None]  # the field's key, which list of its cues, and an option


class TimelineReader:
    """Finds the sentences for all of a playbook's fields in one pass.

    Fields compete for a sentence, and the agents of a run share the result.
    """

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
        self._identity = object()  # stands for it in the cache of readings, which must not keep it alive

    def most_bytes(self) -> int:
        """Says how much memory the reader may come to hold."""
        compared = self._comparer.most_bytes() if self._comparer else 0
        return bytes_held(self._statements, self._questions) + compared

    def _book(self, *roles: str) -> PhraseBook[_Meaning]:
        return PhraseBook(
            (Phrase(text, cues.words), (key, role, option))
            for key, cues in self._cues.items()
            for role in roles
            for option, texts in (cues.options if role == "options" else {None: getattr(cues, role)}).items()
            for text in texts
        )

    def findings(self, timeline: Sequence[Event]) -> dict[str, list[Finding]]:
        """Returns the sentences that bear on each field, by field key, oldest first."""
        found: dict[str, list[Finding]] = defaultdict(list)
        for event in timeline:
            asked: frozenset[str] = frozenset()
            for passage in event.passages:
                not_buyer = passage.author.side in NOT_THE_BUYER
                key = (self._identity, passage.text, passage.author.name, not_buyer, asked)
                if (reading := _readings.get(key)) is None:
                    text = sentences.without_signature(passage.text, passage.author.name)
                    reading = self._read(text, not_buyer, asked)
                    _readings.put(key, reading)
                asked = reading.asks
                for hit in reading.hits:
                    found[hit.key].append(Finding(hit, event, passage.author))
        return found

    def _read(self, text: str, not_buyer: bool, asked: frozenset[str]) -> _Reading:
        hits: list[SentenceScore] = []
        asks: set[str] = set()
        said, before = 0, ""
        for quote in sentences.split(text):
            sentence = sentences.parse(quote)
            is_question = quote.rstrip("\"”’')").endswith("?")
            if is_question or not_buyer:
                asks.update(key for (key, _, _), _ in self._questions.find(sentence))
            if not is_question and sentences.is_quotable(quote):
                # An answer comes at the start of the turn; later the speaker has moved on.
                found = self._hits(sentence, not_buyer, asked if said < 3 else frozenset())
                lead_in = before if found and language.refers_back(quote) else ""
                hits += (replace(hit, lead_in=lead_in) for hit in found)
                said += 1
            before = quote if quote.endswith(".") else ""
        return _Reading(tuple(hits), frozenset(asks))

    def _hits(self, sentence: Sentence, not_buyer: bool, asked: frozenset[str]) -> list[SentenceScore]:
        barred = self._buyer_only if not_buyer else set()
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


_readers: SizedCache[TimelineReader] = SizedCache(200 * MB)
_readings: SizedCache[_Reading] = SizedCache(48 * MB)


def reader_for(playbook: Playbook) -> TimelineReader:
    key = _Fields([f for f in playbook.fields.values() if f.cues])
    reader = _readers.get(key)
    if reader is None:
        reader = TimelineReader(key.fields)
        _readers.put(key, reader, bytes_held(key) + reader.most_bytes())
    return reader
