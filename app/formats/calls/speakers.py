"""Tells speakers' labels from other text, and joins their turns into passages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from app.formats.reading import person
from domain.people.people import Person
from domain.timeline.events import Passage

Turn = tuple[str, str]  # the speaker's label, which is empty if unknown, and the words

_ASIDE = re.compile(r" ?[(\[](?:\w+/\w+(?:/\w+)?|guest|external|unverified|host|you|gast|extern)[)\]]", re.I)
_WITH_ADDRESS = re.compile(r"(?:(.*?) ?[<(])?([^\s<>()]+@[^\s<>()]+\.\w+)[>)]?")
_NOBODY = re.compile(r"(?:unknown|unidentified)(?: speaker| user)?|none|null", re.I)
_PARTICLE = re.compile("de|del|della|der|den|di|da|dos|du|la|le|van|von|bin|al")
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
# Words that sentences have and names do not. They count in lower case, or at the start.
_SENTENCE_WORDS = (
    "i|we|you|he|she|it|they|this|that|there|here|what|is|are|was|were|be|have|has|will|would|can|could|should"
    "|said|says|let|lets|so|but|if|because|like|well|okay|yes|no|not|just|one|thing|things|point|question"
    "|ich|wir|ist|sind|je|nous|vous|est"
)
_IN_A_SENTENCE = re.compile(
    rf"^(?i:{_SENTENCE_WORDS})\b|\s(?:I|{_SENTENCE_WORDS})\b|[?!,]$|\b[a-z]{{4,30}}[.?!] "
)
_SENTENCE_END = re.compile(r"[.?!…。？！][\"'”’)\]*]{0,3}$")


@dataclass(frozen=True, slots=True)
class Call:
    """A call as its file gives it."""

    heading: list[str]  # the lines at the top, which may give the date
    turns: list[Turn]
    around: Sequence[str] = ()  # the text above and below the speech, which may hold attendees and notes
    caution: str | None = None


def is_heading(label: str) -> bool:
    """Tells whether a label is one that notes use, such as `Budget` or `Next steps`."""
    return bool(_HEADINGS.fullmatch(label)) and not _SPEAKER.fullmatch(label)


def is_name(label: str) -> bool:
    """Tells whether a label looks like a name by itself, wherever it stands."""
    words = re.split(r"[(|\[]| - ", label)[0].split()
    if not 0 < len(words) <= 5 or is_heading(label) or label.endswith(("?", "!", ",")):
        return False
    if not (words[0][0].isalpha() or words[0][0] == "+"):
        return False
    return "@" in label or all(not word.islower() or _PARTICLE.fullmatch(word) for word in words)


def could_be_name(label: str) -> bool:
    """Tells whether text in a label's place can be taken for a speaker, however odd.

    What cannot is a heading or the start of a sentence, and its speaker is unknown.
    """
    return is_name(label) or not (is_heading(label) or _IN_A_SENTENCE.search(label))


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-4:]))


def passages_of(turns: list[Turn]) -> tuple[Passage, ...]:
    """Joins each speaker's consecutive turns into one passage."""
    people = {label: speaker_named(label) for label in {label for label, _ in turns}}
    spoken = [(people[label], text) for label, text in turns if text.strip()]
    return tuple(
        Passage(author, " ".join(" ".join([text for _, text in group]).split()))
        for author, group in groupby(spoken, key=lambda turn: turn[0])
    )


def speaker_named(label: str) -> Person:
    """Returns the person that a label names, without asides such as `(Guest)`."""
    label = _ASIDE.sub("", label[:300]).strip()
    if match := _WITH_ADDRESS.fullmatch(label):
        return person(match[1], match[2])
    return Person() if _NOBODY.fullmatch(label) else person(label)
