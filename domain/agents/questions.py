"""A person's question about a deal, and its answer in parts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from domain.agents.markup import unescaped
from domain.common.errors import Invalid
from domain.deals.deals import DealState
from domain.deals.evidence import Evidence, evidence_at, find_quote
from domain.playbooks.playbooks import Playbook
from domain.timeline.events import Event
from domain.timeline.search import search
from domain.workspaces.workspaces import Workspace

_OPEN, _CLOSE = "<quote>", "</quote>"
_MARKS = re.compile(r'^["“”„«»]|["“”«»]$')
_MOST_PASSAGES = 5


@dataclass(frozen=True, slots=True)
class Exchange:
    question: str
    answer: str


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    earlier: tuple[Exchange, ...]
    workspace: Workspace
    playbook: Playbook
    state: DealState
    timeline: tuple[Event, ...]
    now: datetime


class AnswerPartKind(StrEnum):
    TEXT = "TEXT"
    QUOTE = "QUOTE"
    NOTICE = "NOTICE"


@dataclass(frozen=True, slots=True)
class AnswerPart:
    kind: AnswerPartKind
    text: str
    evidence: Evidence | None = None


_LEFT_OUT = AnswerPart(AnswerPartKind.NOTICE, "A quote was left out: it is not on this deal's timeline.")


class AnswerReader:
    """Splits a model's text as it comes. A quote is held back until it is whole and has been checked."""

    def __init__(self, timeline: Sequence[Event]) -> None:
        self._timeline = timeline
        self._held = ""

    def read(self, piece: str) -> list[AnswerPart]:
        parts: list[AnswerPart] = []
        rest = self._held + piece
        while True:
            before, opening, rest = rest.partition(_OPEN)
            if not opening:
                start = before.rfind("<")
                end = start if start >= 0 and _OPEN.startswith(before[start:]) else len(before)
                self._held = before[end:]
                return parts + _text(before[:end])
            parts += _text(before)
            quote, closing, rest = rest.partition(_CLOSE)
            if not closing:
                self._held = opening + quote
                return parts
            parts.append(self._checked(quote))

    def finish(self) -> list[AnswerPart]:
        return [_LEFT_OUT] if self._held.startswith(_OPEN) else _text(self._held)

    def _checked(self, quote: str) -> AnswerPart:
        try:
            evidence = find_quote(_MARKS.sub("", unescaped(quote).strip()), self._timeline)
        except Invalid:
            return _LEFT_OUT
        return AnswerPart(AnswerPartKind.QUOTE, evidence.quote, evidence)


def _text(text: str) -> list[AnswerPart]:
    return [AnswerPart(AnswerPartKind.TEXT, text)] if text else []


def best_passages(question: Question) -> list[AnswerPart]:
    """All that can be said without a model. A field that the question names lends its quotes."""
    asked = question.text.casefold()
    named = (key for key, field in question.playbook.fields.items() if field.label.casefold() in asked)
    found = {(e.event_id, e.passage): e for key in named for e in question.state.value(key).evidence}
    for hit in search(question.timeline, question.text, _MOST_PASSAGES):
        evidence = evidence_at(hit.event, hit.passage, hit.start, hit.start + len(hit.text))
        found.setdefault((hit.event.id, hit.passage), evidence)
    quotes = [AnswerPart(AnswerPartKind.QUOTE, e.quote, e) for e in found.values()][:_MOST_PASSAGES]
    outcome = "These passages match the question best." if quotes else "No passage matches the question."
    return [AnswerPart(AnswerPartKind.NOTICE, f"The local engine cannot write an answer. {outcome}"), *quotes]
