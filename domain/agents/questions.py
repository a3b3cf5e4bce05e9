"""A person's question about a deal, and its answer in parts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from domain.agents.markup import unescaped
from domain.common.errors import Invalid
from domain.deals.deals import DealState
from domain.deals.evidence import Evidence
from domain.playbooks.playbooks import Playbook
from domain.timeline.events import Event
from domain.timeline.quotes import QuoteFinder
from domain.workspaces.workspaces import Workspace

_OPEN, _CLOSE = "<quote>", "</quote>"
_MARKS = re.compile(r'^["“”„«»]|["“”«»]$')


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
        self._quotes = QuoteFinder(timeline)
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
            evidence = self._quotes.find(_MARKS.sub("", unescaped(quote).strip()))
        except Invalid:
            return _LEFT_OUT
        return AnswerPart(AnswerPartKind.QUOTE, evidence.quote, evidence)


def _text(text: str) -> list[AnswerPart]:
    return [AnswerPart(AnswerPartKind.TEXT, text)] if text else []
