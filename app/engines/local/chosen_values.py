"""Choosing a field's value from the sentences found for it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from app.engines.local.quantities import days, format_day, quantities
from app.engines.local.reading import Finding
from app.engines.local.sentences import plain_words
from domain.agents.briefing import Briefing
from domain.deals.values import LARGEST, Value
from domain.people.people import Person
from domain.playbooks.fields import FieldDefinition, FieldType, Signal
from domain.timeline.events import Event

QUOTES = 3
CLEAR = 3.5  # two phrases: the score that reverses any earlier statement, however strong
LINE = 220  # characters of a value that has room for the sentence before
NEAR = (Decimal("0.6"), Decimal("1.4"))  # a figure in this range of an amount may be a counter-offer
_RANGE = re.compile(r" ?(?:-|–|to|or) ?\d")
_DOLLARS = ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN")


@dataclass(frozen=True, slots=True)
class Quote:
    text: str
    author: Person
    event: Event


@dataclass(frozen=True, slots=True)
class ChosenValue:
    value: Value
    signal: Signal | None = None
    reason: str | None = None
    quotes: tuple[Quote, ...] = ()  # the best first
    is_quote: bool = False  # the value only repeats the first quote


def day_of(event: Event, briefing: Briefing) -> date:
    return briefing.workspace.day_of(event.occurred_at)


def day_label(event: Event, briefing: Briefing) -> str:
    return "undated" if event.undated else format_day(day_of(event, briefing))


def from_findings(
    field: FieldDefinition, findings: Sequence[Finding], briefing: Briefing
) -> ChosenValue | None:
    if not findings or field.type is FieldType.MULTI_SELECT:  # no one sentence gives the whole list
        return None
    return _text_value(findings) if field.type is FieldType.TEXT else _typed_value(field, findings, briefing)


def _quote(finding: Finding) -> Quote:
    return Quote(finding.hit.quote, finding.author, finding.event)


def _text_value(findings: Sequence[Finding]) -> ChosenValue | None:
    """Chooses the best quotes for a text field, and the signal that they give."""
    # The latest event that speaks clearly sets the signal, and nothing from before a reversal is quoted.
    strongest: dict[str, Finding] = {}
    for finding in findings:
        if finding.hit.fit.score >= strongest.setdefault(finding.event.id, finding).hit.fit.score:
            strongest[finding.event.id] = finding
    since_reversal: list[Finding] = []
    for finding in strongest.values():
        if not since_reversal or finding.hit.fit.negative == since_reversal[0].hit.fit.negative:
            since_reversal.append(finding)
        elif finding.hit.fit.inferred and not finding.hit.fit.negative:
            continue  # it takes plain words to call off a warning
        elif finding.hit.fit.score >= min(since_reversal[-1].hit.fit.score, CLEAR):
            since_reversal = [finding]
    negative = since_reversal[0].hit.fit.negative
    recency = {finding.event.id: n / len(since_reversal) for n, finding in enumerate(since_reversal)}
    agreeing = [f for f in findings if f.event.id in recency and f.hit.fit.negative == negative]
    # What only sounds like bad news is too often wrong for red, and yellow would mislead.
    usable = [f for f in agreeing if not (negative and f.hit.fit.inferred)]
    if not usable:
        return None
    ranked = sorted(usable, key=lambda f: -(f.hit.fit.score + recency[f.event.id]))
    quotes: dict[str, Quote] = {}
    for finding in ranked:
        if len(quotes) == QUOTES or finding.hit.fit.score < ranked[0].hit.fit.score - 2:
            break
        quotes.setdefault(finding.hit.quote, _quote(finding))
    best = ranked[0]
    said = " ".join(text[0].upper() + text[1:] for text in (best.hit.lead_in, best.hit.text) if text)
    said = said if len(said) <= LINE else said[-len(best.hit.text) :]
    signal, reason = Signal.YELLOW, "Found by its wording, and not yet confirmed."
    if negative:
        signal, reason = Signal.RED, "The latest clear statement is bad news."
    value = f"{best.author.label}: “{said}”"
    return ChosenValue(value, signal, reason, tuple(quotes.values()), is_quote=True)


def _typed_value(
    field: FieldDefinition, findings: Sequence[Finding], briefing: Briefing
) -> ChosenValue | None:
    """Chooses a typed value: the latest clear statement, or the furthest option if they only go forward."""
    forward_only = field.cues is not None and field.cues.forward_only and field.type is FieldType.SELECT
    stated: list[tuple[Value, Finding]] = []
    withdrawn: ChosenValue | None = None
    for finding in findings:
        if not finding.hit.fit.firm:
            continue
        value = _value(field, finding, briefing)
        if finding.hit.fit.negative and field.type is not FieldType.BOOLEAN:
            # "We can't sign by 15 April" takes that day back, and "the purchase is on hold" any day.
            if stated and not forward_only and value in (None, stated[-1][0]):
                stated.clear()
                withdrawn = ChosenValue(None, reason="It was taken back.", quotes=(_quote(finding),))
        elif value is not None:
            stated.append((value, finding))
    if not stated:
        return withdrawn
    value, finding = stated[-1]
    if forward_only:
        value, finding = max(reversed(stated), key=lambda pair: _rank(field, pair[0]))
        if _rank(field, value) < _rank(field, briefing.state.value(field.key).value):
            return None
    if isinstance(value, dict) and _is_haggled_over(Decimal(value["amount"]), finding):
        return None
    signal = Signal.RED if finding.hit.fit.negative else Signal.YELLOW
    reason = f"Stated by {finding.author.label}, {day_label(finding.event, briefing)}."
    return ChosenValue(value, signal if field.rubric else None, reason, (_quote(finding),))


def _is_haggled_over(amount: Decimal, finding: Finding) -> bool:
    """Tells whether the last like figure in the rest of a call is another, as in "I can do forty-six"."""
    figures = (
        figure.amount * scale
        for passage in finding.event.passages[finding.hit.passage + 1 :]
        for figure in quantities(passage.text)
        for scale in (1, 1000)
    )
    near = [figure for figure in figures if NEAR[0] * amount <= figure <= NEAR[1] * amount]
    return bool(near) and near[-1] != amount


def _rank(field: FieldDefinition, option: Value) -> int:
    """Returns an option's place in the order of progress. All closed options share the last place."""
    if option in field.closed_options:
        return len(field.options)
    return field.options.index(option) if option in field.options else -1


def _value(field: FieldDefinition, finding: Finding, briefing: Briefing) -> Value:
    text, fit = finding.hit.text, finding.hit.fit
    if field.type is FieldType.BOOLEAN:
        return not fit.negative
    if field.type is FieldType.SELECT:
        return fit.option if fit.option in field.options else _named_option(field, text)
    said_on = day_of(finding.event, briefing)
    dates = days(text, said_on)
    if field.type is FieldType.DATE:
        dates = [day for day in dates if day.named] or dates
        index = _stated_index(text, [(day.start, day.end) for day in dates], fit.at)
        if index is None or finding.event.undated:
            return None
        is_behind = field.cues and field.cues.forward_only and dates[index].date < said_on
        return None if is_behind else dates[index].date.isoformat()
    figures = [
        figure
        for figure in quantities(text)
        if figure.amount < LARGEST
        and not any(day.start < figure.end and figure.start < day.end for day in dates)
    ]
    if field.type is FieldType.CURRENCY:
        figures = [f for f in figures if f.is_money] or [f for f in figures if f.is_scaled]
    index = _stated_index(text, [(figure.start, figure.end) for figure in figures], fit.at)
    if index is None:
        return None
    figure, home = figures[index], briefing.workspace.currency
    if field.type is FieldType.NUMBER:
        return float(figure.amount)
    currency = figure.currency or (home if home in _DOLLARS or not figure.is_money else "USD")
    return {"amount": f"{figure.amount:f}", "currency": currency}


def _stated_index(text: str, spans: Sequence[tuple[int, int]], cue: int) -> int | None:
    """Picks the figure or date that a sentence states, by its index.

    It is the one nearest to the cue, and neither an old one ("up from 40k") nor an end of a range.
    """
    candidates = []
    for number, (start, end) in enumerate(spans):
        before = plain_words(text[max(start - 20, 0) : start])[-2:]
        joined = text[end : spans[number + 1][0]].strip() if number + 1 < len(spans) else None
        is_range = joined in ("-", "–", "to", "or", ",") or _RANGE.match(text, end)
        if "between" in before or (is_range and "from" not in before):
            return None
        if not {"from", "not", "instead", "than", "after", "was"}.intersection(before):
            candidates.append(number)
    return min(candidates, key=lambda n: max(spans[n][0] - cue, cue - spans[n][1]), default=None)


def _named_option(field: FieldDefinition, text: str) -> str | None:
    said = f" {' '.join(plain_words(text))} "
    named = [option for option in field.options if f" {' '.join(plain_words(option))} " in said]
    return named[0] if len(named) == 1 else None
