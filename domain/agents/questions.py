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
# A sentence ends outside quotes: at a stop or a line's end, or where a quote is followed by a new sentence.
_QUOTE_OR_END = re.compile(
    rf"{_OPEN}.*?(?:{_CLOSE}(?P<end_after_quote> +(?=[A-Z][a-z]))?|\Z)"
    r"|(?P<end>(?<!\bM[rs])(?<!\bDr)(?<!\bMrs)[.!?] +(?=[^\sa-z])|(?<![:\s]) *\n\s*(?=\S))",
    re.DOTALL,
)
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


_LEFT_OUT = AnswerPart(
    AnswerPartKind.NOTICE, "A sentence was left out: its quote is not on this deal's timeline."
)


class AnswerReader:
    """Splits a model's text as it comes. Each sentence is held back until its quotes have been checked."""

    def __init__(self, timeline: Sequence[Event]) -> None:
        self._quotes = QuoteFinder(timeline)
        self._held = ""

    def read(self, piece: str) -> list[AnswerPart]:
        text, start, parts = self._held + piece, 0, []
        for match in _QUOTE_OR_END.finditer(text):
            if match["end"] or match["end_after_quote"]:
                parts += self._sentence(text[start : match.end()])
                start = match.end()
        self._held = text[start:]
        return parts

    def finish(self) -> list[AnswerPart]:
        return self._sentence(self._held)

    def _sentence(self, text: str) -> list[AnswerPart]:
        """Returns a sentence's parts. If a quote fails, the claim that it was to back goes with it."""
        opening, *quoted = text.split(_OPEN)
        parts = _text(opening)
        for piece in quoted:
            quote, closing, rest = piece.partition(_CLOSE)
            evidence = self._checked(quote) if closing else None
            if evidence is None:
                return [_LEFT_OUT]
            parts += [AnswerPart(AnswerPartKind.QUOTE, evidence.quote, evidence), *_text(rest)]
        return parts

    def _checked(self, quote: str) -> Evidence | None:
        try:
            return self._quotes.find(_MARKS.sub("", unescaped(quote).strip()))
        except Invalid:
            return None


def _text(text: str) -> list[AnswerPart]:
    return [AnswerPart(AnswerPartKind.TEXT, text)] if text else []
