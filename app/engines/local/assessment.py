"""The assessment and the recommended moves of an agent that owns fields with a rubric."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.engines.local.survey import FieldSurvey
from app.engines.local.verdicts import ChosenValue, when
from domain.deals.values import display
from domain.playbooks.fields import FieldDefinition, Signal

_PREFACE = (
    "Put together from the timeline's wording by the local engine, with no model. "
    "It never marks a field green: read the quotes and judge for yourself."
)
_MARKUP = re.compile(r"[\\`*_\[\]<>]")


@dataclass(frozen=True, slots=True)
class Move:
    description: str
    rationale: str
    field: FieldDefinition
    template: str


def assessed(survey: FieldSurvey) -> list[FieldDefinition]:
    return [field for field in survey.fields if field.rubric and field.cues]


def moves(survey: FieldSurvey) -> list[Move]:
    """One for each field that has a template: red fields first, then empty ones, then the rest."""
    ranked: list[tuple[tuple[int, int], Move]] = []
    for field in assessed(survey):
        assert field.cues
        standing = survey.standing(field.key)
        if standing is None:
            weakness, template, why = 0, field.cues.move, _gap(field)
        elif standing.signal is Signal.RED:
            weakness, template, why = (
                -1,
                field.cues.move_if_red,
                f"{field.label} is red. {display(standing.value)}",
            )
        elif standing.signal is not Signal.GREEN:
            why = f"{field.label} is not yet confirmed. {display(standing.value)}"
            weakness, template = 1, field.cues.move_if_found
        else:
            continue
        if template and (description := survey.filled(template, field)):
            rationale = " ".join(why.split())[:290]
            ranked.append(((weakness, -field.cues.priority), Move(description, rationale, field, template)))
    return [move for _, move in sorted(ranked, key=lambda pair: pair[0])]


def overview(survey: FieldSurvey, advised: list[Move]) -> str:
    fields = assessed(survey)
    blocks = ["# Assessment", _PREFACE]
    for field in fields:
        blocks += [f"## {field.label}", *_section(survey, field, survey.standing(field.key))]
    if gaps := [field for field in fields if survey.standing(field.key) is None]:
        blocks += ["## Gaps", "\n".join(f"- **{field.label}**: {_gap(field)}" for field in gaps)]
    if advised:
        lines = (f"{n}. {_plain(move.description)} ({move.field.label})" for n, move in enumerate(advised, 1))
        blocks += ["## Moves", "\n".join(lines)]
    return "\n\n".join(blocks) + "\n"


def _section(survey: FieldSurvey, field: FieldDefinition, standing: ChosenValue | None) -> Iterator[str]:
    assert field.rubric
    if standing is None:
        yield "Nothing found on the timeline."
        return
    signal = f"**{standing.signal.title()}.** " if standing.signal else ""
    # A value that is only its first quote again is not shown twice.
    lead = [] if standing.is_quote else [(display(standing.value) or "").removesuffix(".") + "."]
    yield signal + _plain(" ".join([*lead, standing.reason or ""]))
    for quote in standing.quotes:
        source = f"{_plain(quote.author.label)}, {when(quote.event, survey.briefing)}"
        yield f"> “{_plain(quote.text)}”\n> — {source}"
    if standing.signal is not Signal.GREEN:
        yield f"Green would mean: {field.rubric.green}"


def _gap(field: FieldDefinition) -> str:
    return (field.cues and field.cues.gap) or f"Nothing on the timeline speaks to {field.label}."


def _plain(text: str) -> str:
    """Outsiders' words must not become links, images or headings."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
