"""Speakers' labels, and their turns as passages."""

import re
from dataclasses import dataclass
from itertools import groupby

from app.formats.reading import person
from domain.people.people import Person
from domain.timeline.events import Passage

Turn = tuple[str, str]  # the speaker's label, which is empty if unknown, and the words

_ASIDE = re.compile(r" ?[(\[](?:\w+/\w+(?:/\w+)?|guest|external|unverified|host|you|gast|extern)[)\]]", re.I)
_WITH_ADDRESS = re.compile(r"(?:(.*?) ?[<(])?([^\s<>()]+@[^\s<>()]+\.\w+)[>)]?")
_NOBODY = re.compile(r"(?:unknown|unidentified)(?: speaker| user)?", re.I)
_PARTICLES = {
    "de",
    "del",
    "della",
    "der",
    "den",
    "di",
    "da",
    "dos",
    "du",
    "la",
    "le",
    "van",
    "von",
    "bin",
    "al",
}
_HEADINGS = re.compile(
    r"(?:(?:ai|meeting|call|key|next|open|close|start|end|due|decision|economic|action|our|their) )?"
    r"(?:date|time|duration|title|subject|topic|location|where|when|who|what|why|how|attendee|participant"
    r"|speaker|present|invited|agenda|note|summary|recap|overview|keyword|takeaway|item|action|step|todo|to-do"
    r"|follow[- ]up|decision|outcome|status|stage|budget|authority|need|timeline|timing|amount|price|pricing"
    r"|cost|risk|blocker|pro|con|q|a|question|answer|champion|competitor|competition|pain|metric|buyer|maker"
    r"|criteria|process|owner|account|company|contact|deal|goal|objection|response|issue|problem|solution"
    r"|update|context|background|re|ps|fyi|from|to|cc|phone|email|link|recording|transcript|source|idea"
    r"|option|plan|phase|week|day|task|result|lunch|break|intro|demo|deadline|legal|security"
    r"|first|second|third|finally|also|example|important|however|so|well|again|one|two|three"
    r"|monday|tuesday|wednesday|thursday|friday|today|yesterday|tomorrow|http)s?(?: [a-z]| ?\d+)?",
    re.I,
)
_SPEAKER = re.compile(r"speaker ?(?:\d+|[a-z])|buyer", re.I)


@dataclass(frozen=True, slots=True)
class Call:
    heading: list[str]  # the lines above the speech, which may give the date
    turns: list[Turn]


def is_heading(label: str) -> bool:
    """Whether a label is one that notes use, such as `Budget` or `Next steps`."""
    return bool(_HEADINGS.fullmatch(label)) and not _SPEAKER.fullmatch(label)


def is_name(label: str) -> bool:
    words = re.split(r"[(|\[]| - ", label)[0].split()
    if not 0 < len(words) <= 5 or is_heading(label) or label.endswith(("?", "!", ",")):
        return False
    if not (words[0][0].isalpha() or words[0][0] == "+"):
        return False
    return "@" in label or all(not word.islower() or word in _PARTICLES for word in words)


def passages_of(turns: list[Turn]) -> tuple[Passage, ...]:
    people = {label: _speaker(label) for label in {label for label, _ in turns}}
    spoken = [(people[label], text) for label, text in turns if text.strip()]
    return tuple(
        Passage(author, " ".join(word for _, text in group for word in text.split()))
        for author, group in groupby(spoken, key=lambda turn: turn[0])
    )


def _speaker(label: str) -> Person:
    label = _ASIDE.sub("", label[:300]).strip()
    if match := _WITH_ADDRESS.fullmatch(label):
        return person(match[1], match[2])
    return Person() if _NOBODY.fullmatch(label) else person(label)
