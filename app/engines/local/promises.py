"""Explicit promises, such as "I'll send the quote by Friday", and whether they were kept."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from app.engines.local import language, sentences
from app.engines.local.chosen_values import Quote, day_of
from app.engines.local.quantities import days
from domain.agents.briefing import Briefing
from domain.common.caches import sized_cache
from domain.common.limits import MB
from domain.people.people import Side
from domain.timeline.events import Event

EXPIRES_AFTER = timedelta(days=21)  # past its day, a promise is history and no longer a next step
RECENT_EVENTS = 30  # how many of the events that an agent has already seen are looked at again

# These name a piece of work even with no day given.
_DEFINITE = (
    "send|share|email|forward|draft|prepare|put together|pull together|write up|set up|schedule|book|arrange"
    "|introduce|circulate|provide|submit|deliver|revise"
)
_VAGUE = (
    "connect|confirm|follow up|return|review|check|ask|raise|present|loop in|line up|find out|call|complete"
    "|fill in|fill out|update|chase|sign|get|have|bring|answer|reply|come back|talk|speak|finish"
)
_PROMISE = re.compile(
    r"\b(?:(?:I|we)(?:['’]ll| will| shall|(?:['’]m| am|['’]re| are) (?:going to|gonna))|let me)"
    r"(?: (?:also|then|just|definitely|personally|go ahead and|make sure to))?"
    rf" (?P<action>(?:(?P<definite>{_DEFINITE})|{_VAGUE}) .+)",
    re.I,
)
_NO_WORK = re.compile(
    r"(?:have (?:to|a look|a think|more|no|been)|get (?:to|into|started)|share (?:my|the) screen)\b", re.I
)
_ACTION_END = re.compile(
    r"[;(—–]|: | - |[.!]+$|,? (?:so|because|but|which|since|as soon as|once|then|you can|you need|that you"
    r"|and (?:then|I|we|you|let|she|he))\b|, (?:and|I|we|it|that|just|no|as)\b",
    re.I,
)
_BEFORE_DATE = re.compile(
    r"(?:,? (?:by|on|before|until|for|no later than|early|later|first thing|end of)){0,3} $"
)
_AFTER_DATE = re.compile(r"^(?: (?:morning|afternoon|evening|at the latest|at \d[\d:]*(?: ?[ap]m)?))*")
_DELIVERY = re.compile(
    r"\b(?:attach(?:ed|ing)|enclosed|uploaded|here(?: is|['’]s| are)|(?:is|are) here|here(?=:)|as promised"
    r"|thank(?:s| you) for (?:sending|sharing|the)|(?:I|we)(?:['’]ve| have)? (?:just |now )?"
    r"(?:sent|shared|booked|submitted|received|got|read|reviewed|signed))\b",
    re.I,
)
_PRONOUN = re.compile(r"\b(?:you both|you all|you guys|your?|my|our|me|us)\b(?!['’])")
_STOP_WORDS = frozenset(
    sentences.plain_words(
        f"{_DEFINITE} {_VAGUE} the a an to of for and with you your our my it that this them those these over "
        "across back on in by at from us me their some both all team is are something one too as well "
        "everything ready inbox him her then here there out signed done"
    )
)


@dataclass(frozen=True, slots=True)
class Promise:
    description: str
    due: date | None
    quote: Quote
    kept: Event | None  # the event that shows it done


@dataclass(frozen=True, slots=True)
class _Scan:
    made: tuple[re.Match[str], ...]
    delivered: frozenset[str]  # the words of the sentences that hand something over


def promises_in(briefing: Briefing) -> list[Promise]:
    """Finds the promises made in the new and the recent events, oldest first."""
    last = briefing.timeline[-1].occurred_at if briefing.timeline else briefing.now
    recent = len(briefing.timeline) - RECENT_EVENTS
    events = [
        event
        for position, event in enumerate(briefing.timeline)
        if not event.undated
        and (position >= recent or (briefing.is_new(event) and last - event.occurred_at < EXPIRES_AFTER))
    ]
    scans = [[_scan(passage.text) for passage in event.passages] for event in events]
    deliveries = [
        (e, scan.delivered) for e, each in zip(events, scans, strict=True) for scan in each if scan.delivered
    ]
    found: dict[str, Promise] = {}
    for event, each in zip(events, scans, strict=True):
        for index, scan in enumerate(each):
            for match in scan.made:
                if promise := _promise(match, event, index, deliveries, briefing):
                    found[promise.description] = promise
    return list(found.values())


def is_open(promise: Promise, briefing: Briefing) -> bool:
    """Tells whether a promise is neither kept nor long overdue."""
    last_day = promise.due or day_of(promise.quote.event, briefing)
    return promise.kept is None and day_of(briefing.timeline[-1], briefing) - last_day <= EXPIRES_AFTER


@sized_cache(16 * MB)
def _scan(text: str) -> _Scan:
    made = []
    delivered: set[str] = set()
    for line in sentences.split(text):
        if match := _PROMISE.search(line):
            firm = language.is_firm(language.tones(sentences.parse(line)))
            if firm and not line.endswith("?") and not _NO_WORK.match(match["action"]):
                made.append(match)
        elif _DELIVERY.search(line) and not line.endswith("?"):
            delivered |= _topic(line)
    return _Scan(tuple(made), frozenset(delivered))


def _topic(text: str) -> frozenset[str]:
    return frozenset(
        word.removesuffix("s") for word in sentences.plain_words(text) if word not in _STOP_WORDS
    )


def _promise(
    match: re.Match[str],
    event: Event,
    index: int,
    deliveries: Sequence[tuple[Event, frozenset[str]]],
    briefing: Briefing,
) -> Promise | None:
    author, said_on = event.passages[index].author, day_of(event, briefing)
    action = _ACTION_END.split(match["action"], maxsplit=1)[0]
    opening = [day for day in days(match.string[: match.start()], said_on) if match.start() - day.end < 3]
    given = next((day for day in days(action, said_on) if day.date >= said_on), None)
    due = given.date if given else opening[0].date if opening else None
    if given:  # "by Friday" would be wrong a week later, and the due date says it
        action = _BEFORE_DATE.sub("", action[: given.start]) + _AFTER_DATE.sub("", action[given.end :])
    topic = _topic(action)
    # With no day, only the seller's promise of something definite is worth a task.
    if not topic or not (due or (author.side is Side.SELLER and match["definite"])):
        return None
    kept = (
        later
        for later, words in deliveries
        if later.occurred_at > event.occurred_at
        and (
            len(topic & words) >= min(2, (len(topic) + 1) // 2)
            or ("promised" in words and day_of(later, briefing) == due)
        )
    )
    description = _description(action.strip(" ,"), event, index, match.string)
    return Promise(description, due, Quote(match.string, author, event), next(kept, None))


def _description(action: str, event: Event, index: int, sentence: str) -> str:
    """Words a promise as a task: the seller's as an order, and anyone else's under their name."""
    author = event.passages[index].author
    if author.side is Side.SELLER:
        swaps = {"my": "our", "me": "us", "our": "our", "us": "us", "your": "their"}
        you = _addressee(event, index, sentence)
    else:
        swaps = {"my": "their", "our": "their", "me": "them", "us": "them", "your": "our"}
        you = "us"
    action = language.tidy(_PRONOUN.sub(lambda word: swaps.get(word[0], you), action), 140)
    return action if author.side is Side.SELLER else f"{author.label} to {action[0].lower()}{action[1:]}"


def _addressee(event: Event, index: int, sentence: str) -> str:
    """Works out who "you" is: the person last addressed by name, else the last to speak, else the only one
    there.
    """
    people = [*event.participants, *(passage.author for passage in event.passages)]
    names = {person.name.split()[0] for person in people if person.name and person.side is not Side.SELLER}
    text = " ".join(event.passages[index].text.split())
    before = text[: text.find(sentence) + len(sentence)]
    if called := [(at, name) for name in names if (at := before.rfind(f"{name},")) >= 0]:
        return max(called)[1]
    last = event.passages[index - 1].author if index else None
    if last and last.name and last.side is not Side.SELLER:
        return last.name.split()[0]
    return names.pop() if len(names) == 1 else "the buyer"
