"""Explicit promises of a named thing, such as "I'll send the quote by Friday", and whether they were kept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from app.engines.local import language, sentences
from app.engines.local.chosen_values import Quote, day_of
from app.engines.local.examples import stems
from app.engines.local.quantities import WEEKDAYS, days
from app.engines.local.reading import readable
from domain.agents.briefing import Briefing
from domain.common.caches import sized_cache
from domain.common.limits import MB
from domain.people.people import Side
from domain.timeline.events import Event, Passage

EXPIRES_AFTER = timedelta(days=21)  # past its day, a promise is history and no longer a next step
RECENT_EVENTS = 30  # how many of the events that an agent has already seen are looked at again
MOST_PROMISES = 50  # the latest

# A task is one of these verbs and one of these things, so that it is never a scrap of speech.
_VERBS = (
    "send|resend|email|forward|share|circulate|submit|return|provide|draft|prepare|put together|pull together"
    "|write up|revise|update|review|complete|fill in|fill out|set up|schedule|book|arrange|get|have"
)
_THINGS = (
    "proposal|quote|quotation|pricing|price|estimate|contract|agreement|form|msa|dpa|nda|baa|sow|redline|terms"
    "|paperwork|invoice|order|po|certificate|questionnaire|report|summary|recap|overview|plan|timeline|agenda"
    "|deck|slide|pager|sheet|spreadsheet|document|documentation|doc|paper|whitepaper|brochure|guide|letter|draft"
    "|study|studies|case|reference|model|analysis|comparison|breakdown|calculator|list|spec|specification"
    "|requirement|policy|diagram|drawing|blueprint|sample|export|file|data|figure|number|result|recording|link|login"
    "|invite|invitation|demo|call|meeting|workshop|session|visit|walkthrough|trial|pilot|sandbox|introduction"
    "|intro|answer|comment|pack|package|template|checklist|scope|addendum|amendment|photo|log"
)
_THING_STEMS = stems(_THINGS)
_NOT_A_MODIFIER = "|".join(sorted(sentences.FUNCTION_WORDS - {"one", "first", "next", "up"}))
_THING = (
    r"(?:(?:the|an?|our|my|your|some|those|these|that|both) )?"
    rf"(?:(?!(?:{_NOT_A_MODIFIER})\s)[\w/-]+ ){{0,4}}(?:[\w]+-)?(?:{_THINGS})s?(?![\w'’-])"
)
# What follows must show that the thing's name has ended: "the trial accounts" is no trial.
_THING_ENDS = (
    rf"(?=[^\w\s]|$| [^\w\s]| (?:{_NOT_A_MODIFIER}|{'|'.join(WEEKDAYS)}|today|tomorrow|tonight|next|first|early"
    r"|later|right|straight|shortly|soon|within|across|back|sent|based|via|through|covering|showing)\b)"
)
_PROMISE = re.compile(
    r"\b(?:(?:I|we)(?:['’]ll| will| shall|(?:['’]m| am|['’]re| are) (?:going to|gonna))|let me(?! share))"
    r"(?: (?:also|then|just|definitely|personally|go ahead and|make sure to))?"
    rf" (?P<verb>{_VERBS})(?: (?P<you>you)(?: both| all| guys)?| (?P<name>(?-i:[A-Z][a-z]+))(?= (?:the|an?|our) ))?"
    rf"(?: (?:over|across|out|through|along|back))? (?P<thing>{_THING}(?:(?: and| of) {_THING})?){_THING_ENDS}"
    r"(?P<sent> (?:over|across|out|back|sent|to you|to (?-i:[A-Z]))\b)?",
    re.I,
)
_CLAUSE_END = re.compile(
    r"[;(—–]| - |\b(?:so|because|but|which|since|once|when|after|ahead|then|and (?:I|we|you))\b"
    r"|, (?:and|I|we|it|that|you)\b",
    re.I,
)
# In "the invite for Thursday", the day is the meeting's and not the promise's.
_OF_THE_THING = re.compile(r"\b(?:for|about|from)\b(?!.*\bby )", re.I)
_TAKEN_BACK = re.compile(r"\b(?:scratch that|never mind|forget that|actually,? no|no,? wait|no need)\b", re.I)
_DELIVERY = re.compile(
    r"\b(?:attach(?:ed|ing)|enclosed|uploaded|here(?: is|['’]s| are)|(?:is|are) here|here(?=:)|as promised"
    r"|thank(?:s| you) for (?:sending|sharing|the)|(?:I|we)(?:['’]ve| have)? (?:just |now )?"
    r"(?:sent|shared|booked|submitted|received|got|read|reviewed|signed))\b",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Promise:
    description: str
    due: date | None
    quote: Quote
    kept: Event | None  # the event that shows it done


@dataclass(frozen=True, slots=True)
class _Scan:
    made: tuple[tuple[int, str, re.Match[str]], ...]  # each with its passage's number and its quote
    delivered: frozenset[frozenset[str]]  # the stems of each sentence that hands something over


def promises_in(briefing: Briefing) -> list[Promise]:
    """Finds the promises made in the new and the recent events, oldest first."""
    last = briefing.timeline[-1].occurred_at if briefing.timeline else briefing.now
    recent = len(briefing.timeline) - RECENT_EVENTS
    scans = [
        (event, _scan(event.passages))
        for position, event in enumerate(briefing.timeline)
        if not event.undated
        and (position >= recent or (briefing.is_new(event) and last - event.occurred_at < EXPIRES_AFTER))
    ]
    made = [(event, *each) for event, scan in scans for each in scan.made]
    found: dict[str, Promise] = {}
    for event, number, quote, match in made[-MOST_PROMISES:]:
        author, due = event.passages[number].author, _due(match, day_of(event, briefing))
        thing = stems(match["thing"])
        kept = (
            later
            for later, scan in scans
            if later.occurred_at > event.occurred_at and any(_names(words, thing) for words in scan.delivered)
        )
        action = _action(match, author.side)
        description = (
            action[0].upper() + action[1:] if author.side is Side.SELLER else f"{author.label} to {action}"
        )
        if not due and description in found and found[description].quote.event is event:
            continue  # said again on the way out, without its day
        found[description] = Promise(description, due, Quote(quote, author, event), next(kept, None))
    return list(found.values())


def _names(words: frozenset[str], thing: frozenset[str]) -> bool:
    """Tells whether a sentence names a thing: by two of its words, or by one if it names nothing else."""
    return len(words & thing) >= (1 if _THING_STEMS.isdisjoint(words - thing) else 2)


def is_open(promise: Promise, briefing: Briefing) -> bool:
    """Tells whether a promise is neither kept nor long overdue."""
    last_day = promise.due or day_of(promise.quote.event, briefing)
    return promise.kept is None and day_of(briefing.timeline[-1], briefing) - last_day <= EXPIRES_AFTER


@sized_cache(16 * MB)
def _scan(passages: tuple[Passage, ...]) -> _Scan:
    made, delivered = [], set()
    for number, passage in enumerate(passages):
        in_passage: list[tuple[int, str, re.Match[str]]] = []
        for quote, text in readable(passage):
            if language.is_question(text):
                continue
            if matches := list(_promises(text)):
                in_passage += [(number, quote, match) for match in matches]
            elif _DELIVERY.search(text):
                delivered.add(stems(text))
            if _TAKEN_BACK.search(quote):
                del in_passage[-1:]
        made += in_passage
    return _Scan(tuple(made[-MOST_PROMISES:]), frozenset(delivered))


def _promises(text: str) -> Iterator[re.Match[str]]:
    for match in _PROMISE.finditer(text):
        # "I'll get the quote" and "we'll have a meeting" promise nothing, but "I'll get you the quote" does.
        is_vague = match["verb"].lower() in ("get", "have") and not (match["you"] or match["sent"])
        if not is_vague and language.is_firm(language.tones(sentences.parse(text))):
            yield match


def _action(match: re.Match[str], side: Side) -> str:
    """Words a promise as the seller would note it, such as "send the quote"."""
    verb = "send" if match["verb"].lower() in ("get", "have") else match["verb"].lower()
    ours, yours = ("our", "their") if side is Side.SELLER else ("their", "our")
    swaps = {"my": ours, "our": ours, "your": yours, "that": "the", "those": "the", "these": "the"}
    words = [swaps.get(word, word) for word in match["thing"].split()]
    return " ".join(filter(None, [verb, match["name"], *words]))


def _due(match: re.Match[str], said_on: date) -> date | None:
    """Returns the one day that is named just before a promise, or in the rest of its clause."""
    before, after = match.string[: match.start()], match.string[match.end("thing") :]
    clause = _CLAUSE_END.split(after, maxsplit=1)[0]
    named = [day for day in days(clause, said_on) if not _OF_THE_THING.search(clause, 0, day.start)]
    named = named or [
        day for day in days(before, said_on) if day.start <= len("By ") and len(before) - day.end < 3
    ]
    return named[0].date if len(named) == 1 and named[0].date >= said_on else None
