"""Finding the sentences of a timeline that bear on each field."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.engines.local import language, sentences
from app.engines.local.scoring import Scorer, SentenceScore, likeness_needed
from domain.agents.briefing import Briefing
from domain.common.caches import SizedCache, bytes_held
from domain.common.limits import MB
from domain.people.people import Person, Side
from domain.playbooks.fields import FieldDefinition
from domain.timeline.events import Event, Passage

ANSWER_SENTENCES = 3  # an answer comes at the start of a turn; later the speaker has moved on


@dataclass(frozen=True, slots=True)
class Hit:
    """A sentence of an event that bears on a field."""

    key: str
    passage: int
    quote: str  # as written
    text: str  # without its fillers
    lead_in: str  # the sentence before, when this one refers back to it
    fit: SentenceScore


@dataclass(frozen=True, slots=True)
class Finding:
    hit: Hit
    event: Event

    @property
    def author(self) -> Person:
        return self.event.passages[self.hit.passage].author


def readable(passage: Passage) -> Iterator[tuple[str, str]]:
    """Yields a buyer's or a seller's English sentences, each as written and without its fillers."""
    if passage.author.side in (Side.BUYER, Side.SELLER):
        for quote in sentences.split(sentences.without_signature(passage.text, passage.author.name)):
            if language.is_english(quote):
                yield quote, language.tidy(quote)


def findings(briefing: Briefing) -> dict[str, list[Finding]]:
    """Returns the sentences that bear on each field, by field key, oldest first."""
    reader = _reader_for([field for field in briefing.playbook.fields.values() if field.cues])
    found: dict[str, list[Finding]] = defaultdict(list)
    for event in briefing.timeline:
        people = {*event.participants, *(passage.author for passage in event.passages)}
        names = [briefing.workspace.name, briefing.state.deal.name, *(person.label for person in people)]
        names += [person.email or "" for person in people]
        for hit in reader.hits(event.passages, frozenset(sentences.plain_words(" ".join(names)))):
            found[hit.key].append(Finding(hit, event))
    return found


class _EventReader:
    """Reads an event once for all of a playbook's fields, so that the agents of a run share the work."""

    def __init__(self, fields: Sequence[FieldDefinition]) -> None:
        self._scorers = {f.key: Scorer(f.cues) for f in fields if f.cues}
        self._buyer_only = {f.key for f in fields if f.cues and (f.cues.buyer_only or f.needs_buyer_evidence)}
        self._identity = object()  # stands for it in the cache of readings, which must not keep it alive

    def hits(self, passages: tuple[Passage, ...], insiders: frozenset[str]) -> tuple[Hit, ...]:
        """Lists an event's hits. `insiders` are the words of its people's and the two companies' names."""
        key = (self._identity, passages, insiders)
        if (hits := _readings.get(key)) is None:
            _readings.put(key, hits := tuple(self._read(passages, insiders)))
        return hits

    def _read(self, passages: Sequence[Passage], insiders: frozenset[str]) -> Iterator[Hit]:
        needed = likeness_needed(passages)
        asks: set[str] = set()
        for number, passage in enumerate(passages):
            asked, asks, before = asks, set(), ""
            barred = self._buyer_only if passage.author.side is Side.SELLER else set()
            for position, (quote, text) in enumerate(readable(passage)):
                sentence = sentences.parse(text, insiders)
                if language.is_question(text):
                    asks.update(key for key, scorer in self._scorers.items() if scorer.is_asked_by(sentence))
                elif sentences.is_quotable(text):
                    for key, scorer in self._scorers.items():
                        answers = key in asked and position < ANSWER_SENTENCES
                        if key not in barred and (fit := scorer.score(sentence, answers, needed)):
                            lead_in = before if language.refers_back(text) else ""
                            yield Hit(key, number, quote, text, lead_in, fit)
                before = text if text.endswith(".") and sentences.is_quotable(text) else ""


_readers: SizedCache[_EventReader] = SizedCache(48 * MB)
_readings: SizedCache[tuple[Hit, ...]] = SizedCache(48 * MB)


def _reader_for(fields: Sequence[FieldDefinition]) -> _EventReader:
    """Returns a reader for these fields, which workspaces with equal cues share."""
    key = repr([(f.key, f.cues, f.needs_buyer_evidence) for f in fields])
    if (reader := _readers.get(key)) is None:
        reader = _EventReader(fields)
        _readers.put(key, reader, bytes_held(key, reader))
    return reader
