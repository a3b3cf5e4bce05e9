"""Writes the assessment and the recommended moves of an agent that owns fields with a rubric."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.engines.local.chosen_values import ChosenValue, day_label
from app.engines.local.survey import FieldSurvey
from domain.deals.values import display
from domain.people.people import Side
from domain.playbooks.fields import FieldDefinition, Signal

_PREFACE = (
    "Put together from the timeline's wording by the local engine, with no model. "
    "It misses what is put indirectly and never marks a field green: read the quotes and judge for yourself."
)
_MARKUP = re.compile(r"[\\`*_\[\]<>]")


@dataclass(frozen=True, slots=True)
class Move:
    """A next step to recommend, made from a template in a field's cues."""

    description: str
    rationale: str
    field: FieldDefinition
    template: str


def assessed(survey: FieldSurvey) -> list[FieldDefinition]:
    return [field for field in survey.fields if field.rubric and field.cues]


def moves(survey: FieldSurvey) -> list[Move]:
    """Lists a move for each field that has a template: red fields first, then empty ones, then the rest."""
    if not any(p.author.side is Side.BUYER for event in survey.briefing.timeline for p in event.passages):
        return []  # there is nothing to advise on
    ranked: list[tuple[tuple[int, int], Move]] = []
    for field in assessed(survey):
        assert field.cues
        after_run = survey.value_after_run(field.key)
        if after_run is None:
            rank, template = 1, field.cues.move
            why = _gap(field)
        elif after_run.signal is Signal.RED:
            rank, template = 0, field.cues.move_if_red
            why = f"{field.label} is red. {display(after_run.value)}"
        elif after_run.signal is not Signal.GREEN:
            rank, template = 2, field.cues.move_if_found
            why = f"{field.label} is not yet confirmed. {display(after_run.value)}"
        else:
            continue
        if template and (description := survey.fill_in(template, field)):
            rationale = " ".join(why.split())[:290]
            ranked.append(((rank, -field.cues.priority), Move(description, rationale, field, template)))
    return [move for _, move in sorted(ranked, key=lambda pair: pair[0])]


def overview(survey: FieldSurvey, advised: list[Move]) -> str:
    """Writes the assessment in markdown: a section for each field, then the gaps and the moves."""
    fields = assessed(survey)
    blocks = ["# Assessment", _PREFACE]
    for field in fields:
        blocks += [f"## {field.label}", *_section(survey, field, survey.value_after_run(field.key))]
    if gaps := [field for field in fields if survey.value_after_run(field.key) is None]:
        blocks += ["## Not found", "\n".join(f"- **{field.label}**: {_gap(field)}" for field in gaps)]
    if advised:
        lines = (f"{n}. {_plain(move.description)} ({move.field.label})" for n, move in enumerate(advised, 1))
        blocks += ["## Moves", "\n".join(lines)]
    return "\n\n".join(blocks) + "\n"


def _section(survey: FieldSurvey, field: FieldDefinition, after_run: ChosenValue | None) -> Iterator[str]:
    assert field.rubric
    if after_run is None:
        yield "Nothing found on the timeline."
        return
    signal = f"**{after_run.signal.title()}.** " if after_run.signal else ""
    # A value that is only its first quote again is not shown twice.
    lead = [] if after_run.is_quote else [(display(after_run.value) or "").removesuffix(".") + "."]
    yield signal + _plain(" ".join([*lead, after_run.reason or ""]))
    for quote in after_run.quotes:
        source = f"{_plain(quote.author.label)}, {day_label(quote.event, survey.briefing)}"
        yield f"> “{_plain(quote.text)}”\n> — {source}"
    if after_run.signal is not Signal.GREEN:
        yield f"Green would mean: {field.rubric.green}"


def _gap(field: FieldDefinition) -> str:
    return (field.cues and field.cues.gap) or field.description or "Nothing was found."


def _plain(text: str) -> str:
    """Escapes markdown, so that outsiders' words cannot become links, images or headings."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
