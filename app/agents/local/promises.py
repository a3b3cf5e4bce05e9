"""Explicit promises, such as "I'll send the quote by Friday", and whether they were kept."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from app.agents.local import language, sentences
from app.agents.local.quantities import days
from app.agents.local.verdicts import Quote, day_of
from domain.briefing import Briefing
from domain.events import Event
from domain.people import Person, Side

LAPSES_AFTER = timedelta(days=21)  # past its day, a promise is history and no longer a next step
RECENT_EVENTS = 30

_VERBS = (
    "send|share|email|forward|draft|prepare|put together|pull together|write up|set up|schedule|book|arrange"
    "|introduce|connect|confirm|follow up|circulate|provide|return|review|check|ask|raise|present|submit"
    "|loop in|line up|find out|call|deliver|complete|fill in|fill out|update|revise|chase|sign|get|have|bring"
)
_PROMISE = re.compile(
    r"\b(?:(?:I|we)(?:['’]ll| will| shall|(?:['’]m| am|['’]re| are) (?:going to|gonna))|let me)"
    rf"(?: (?:also|then|just|definitely|personally|go ahead and|make sure to))? (?P<action>(?:{_VERBS}) .+)",
    re.I,
)
_NO_DELIVERABLE = re.compile(
    r"(?:have (?:to|a look|a think|more|no)|get (?:to|into|started|back to (?:that|this))"
    r"|share (?:my|the) screen"
    r"|ask (?:you|this|a |one)|check (?:my|that I)|bring (?:up|it up|that up)|confirm (?:I|that I|what I))\b",
    re.I,
)
_ACTION_END = re.compile(
    r"[;:(—–]| - |[.!]+$|,? (?:so|because|but|which|since|as soon as|once|then"
    r"|and (?:then|I|we|you|let|she|he))\b"
    r"|, (?:and|I|we|it|that|just|no|as)\b",
    re.I,
)
_BEFORE_DATE = re.compile(
    r"(?:,? (?:by|on|before|until|for|no later than|early|later|first thing|the|end of))*\s*$"
)
_AFTER_DATE = re.compile(r"^(?: (?:morning|afternoon|evening|at the latest|at \d[\d:]*(?: ?[ap]m)?))*")
_DELIVERY = re.compile(
    r"\b(?:attach(?:ed|ing)|enclosed|here(?: is|['’]s| are)|as promised"
    r"|thank(?:s| you) for (?:sending|sharing|the)"
    r"|(?:I|we)(?:['’]ve| have)? (?:just |now )?"
    r"(?:sent|shared|booked|submitted|received|got|read|reviewed))\b",
    re.I,
)
_EMPTY = frozenset(
    sentences.plain_words(
        _VERBS.replace("|", " ")
        + " the a an to of for and with you your our my it that this them those these "
        "over across back on in by at from us me their some both all team is are something one too as well"
    )
)


@dataclass(frozen=True, slots=True)
class Promise:
    description: str
    due: date | None
    quote: Quote
    kept: Event | None  # the event that shows it done


def promises_in(briefing: Briefing) -> list[Promise]:
    """Those of the recent events, oldest first."""
    events = [event for event in briefing.timeline[-RECENT_EVENTS:] if not event.undated]
    found: list[Promise] = []
    for position, event in enumerate(events):
        said_on = day_of(event, briefing)
        for passage in event.passages:
            for sentence, action in _scan(passage.text)[0]:
                due = next((day.date for day in days(action, said_on) if day.date >= said_on), None)
                if due is None and len(opening := days(sentence.partition(action)[0], said_on)) == 1:
                    due = opening[0].date if opening[0].start < 12 and opening[0].date >= said_on else None
                action = _without_date(action, said_on)
                topic = _topic(action)
                # With no day, only the seller's promise of something definite is worth a task.
                if not topic or (due is None and (passage.author.side is not Side.SELLER or len(topic) < 2)):
                    continue
                if due is None and action.lower().startswith(("have", "get", "check", "ask", "bring")):
                    continue
                quote = Quote(sentence, passage.author, event)
                kept = _kept(topic, events[position + 1 :])
                found.append(Promise(_description(action, passage.author, event), due, quote, kept))
    return list({promise.description: promise for promise in found}.values())


def is_open(promise: Promise, briefing: Briefing) -> bool:
    last_day = promise.due or day_of(promise.quote.event, briefing)
    latest = day_of(briefing.timeline[-1], briefing)
    return promise.kept is None and latest - last_day <= LAPSES_AFTER


@lru_cache(maxsize=4096)
def _scan_short(text: str) -> tuple[tuple[tuple[str, str], ...], tuple[frozenset[str], ...]]:
    made, delivered = [], []
    for sentence in sentences.split(text):
        line = " ".join(sentence.split())
        if match := _PROMISE.search(line):
            action = _ACTION_END.split(match["action"], maxsplit=1)[0]
            hedged = line.endswith("?") or not language.is_firm(language.tones(sentences.parse(line)))
            if not hedged and not _NO_DELIVERABLE.match(action):
                made.append((line, action))
        elif _DELIVERY.search(line):
            delivered.append(_topic(line))
    return tuple(made), tuple(delivered)


def _scan(text: str) -> tuple[tuple[tuple[str, str], ...], tuple[frozenset[str], ...]]:
    """A passage's promises, each with its action, and the topics of what it says was delivered."""
    return _scan_short(text) if len(text) < 4000 else _scan_short.__wrapped__(text)


def _topic(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in sentences.plain_words(text) if word not in _EMPTY)


def _kept(topic: frozenset[str], later: list[Event]) -> Event | None:
    for event in later:
        for passage in event.passages:
            if any(len(topic & sent) >= min(2, (len(topic) + 1) // 2) for sent in _scan(passage.text)[1]):
                return event
    return None


def _without_date(action: str, said_on: date) -> str:
    """ "By Friday" would be wrong a week later; the due date says it."""
    for day in days(action, said_on)[:1]:
        action = _BEFORE_DATE.sub("", action[: day.start]) + _AFTER_DATE.sub("", action[day.end :])
    return action.strip(" ,")


def _description(action: str, author: Person, event: Event) -> str:
    """The promise in the third person: the seller's as an order, anyone else's under their name."""
    people = [*event.participants, *(passage.author for passage in event.passages)]
    others = {p.name for p in people if p.name and p.side is not author.side}
    ours = author.side is Side.SELLER
    you = "us" if not ours else others.pop().split()[0] if len(others) == 1 else "them"
    mine = {"my": "our", "me": "us"} if ours else {"my": "their", "our": "their", "me": "them", "us": "them"}
    swaps = mine | {"you": you, "you both": you, "you all": you, "your": "their" if ours else "our"}
    action = re.sub(
        r"\b(?:you both|you all|your?|my|our|me|us)\b(?!['’])", lambda m: swaps.get(m[0], m[0]), action
    )
    action = language.tidy(action, 140)
    return action if ours else f"{author.label} to {action[0].lower()}{action[1:]}"
