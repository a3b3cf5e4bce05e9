"""The file format of labelled deals, one YAML file for each."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from domain.common.errors import DomainError, Invalid, found
from domain.common.limits import Limits
from domain.deals.values import Value, fit
from domain.evaluation.scoring import Label, LabelledDeal
from domain.people.people import Person, Side
from domain.playbooks.fields import FieldDefinition, Signal
from domain.timeline.events import Event, EventKind, Passage, in_order
from domain.timeline.quotes import QuoteFinder

_Lower = BeforeValidator(lambda given: given.lower() if isinstance(given, str) else given)
_Upper = BeforeValidator(lambda given: given.upper() if isinstance(given, str) else given)
_Noon = BeforeValidator(lambda given: datetime.combine(given, time(12)) if type(given) is date else given)


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class _Person(_Strict):
    name: str | None = None
    email: str | None = None
    title: str | None = None
    side: Annotated[Side, _Upper] = Side.UNKNOWN


class _Passage(_Strict):
    by: str
    text: str


class _Event(_Strict):
    id: str
    kind: Annotated[EventKind, _Lower]
    at: Annotated[datetime, _Noon]
    subject: str | None = None
    passages: list[_Passage]


class _Quote(_Strict):
    event: str
    quote: str


class _Label(_Strict):
    signal: Annotated[Signal | None, _Lower] = None
    value: Any = None
    rejected: Any = None
    evidence: list[_Quote] = Field(default_factory=list)


class _Deal(_Strict):
    name: str
    industry: str | None = None
    people: dict[str, _Person]
    events: list[_Event] = Field(min_length=1)
    labels: dict[str, _Label | None]


def read_deals(folder: Path, fields: Mapping[str, FieldDefinition]) -> list[LabelledDeal]:
    """Every file directly in the folder. A label may only name one of these fields."""
    files = sorted(file for file in folder.glob("*") if file.suffix.lower() in (".yaml", ".yml"))
    if not files:
        raise Invalid(f"There are no labelled deals (*.yaml) in {folder}.")
    return [_read(file, fields) for file in files]


def write_deal(deal: LabelledDeal, file: Path) -> None:
    authors = dict.fromkeys(passage.author for event in deal.timeline for passage in event.passages)
    handles = {person: f"p{number}" for number, person in enumerate(authors, 1)}
    people = {
        handle: _Person(name=p.name, email=p.email, title=p.title, side=p.side)
        for p, handle in handles.items()
    }
    events = [
        _Event(
            id=event.id,
            kind=event.kind,
            at=event.occurred_at,
            subject=event.subject,
            passages=[_Passage(by=handles[p.author], text=p.text) for p in event.passages],
        )
        for event in deal.timeline
    ]
    labels = {
        key: label
        and _Label(
            signal=label.signal,
            value=label.value,
            rejected=label.rejected,
            evidence=[_Quote(event=item.event_id, quote=item.quote) for item in label.evidence],
        )
        for key, label in deal.labels.items()
    }
    written = _Deal(name=deal.name, people=people, events=events, labels=labels)
    yaml = YAML(typ="safe", pure=True)
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.default_flow_style, yaml.width = False, 1_000_000
    yaml.dump(written.model_dump(mode="json", exclude_defaults=True), file)


def _read(file: Path, fields: Mapping[str, FieldDefinition]) -> LabelledDeal:
    try:
        return _deal(_Deal.model_validate(YAML(typ="safe").load(file)), fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise Invalid(f"{file}: {'.'.join(map(str, first['loc'])) or 'the file'}: {first['msg']}.") from None
    except (YAMLError, ValueError, OSError) as error:
        raise Invalid(f"{file} cannot be read as YAML: {' '.join(str(error).split())}") from None
    except DomainError as refusal:
        raise Invalid(f"{file}: {refusal.message}") from None


def _deal(given: _Deal, fields: Mapping[str, FieldDefinition]) -> LabelledDeal:
    people = {handle: Person(p.name, p.email, p.side, p.title) for handle, p in given.people.items()}
    events: dict[str, Event] = {}
    for number, event in enumerate(given.events, 1):
        if event.id in events:
            raise Invalid(f"Two events have the id {event.id}.")
        at = event.at if event.at.tzinfo else event.at.replace(tzinfo=UTC)
        passages = tuple(
            Passage(found(people.get(p.by), f"person as {p.by}"), p.text) for p in event.passages
        )
        authors = tuple(dict.fromkeys(passage.author for passage in passages))
        events[event.id] = Event(
            event.id, "deal", number, event.kind, at, at, passages, authors, event.subject
        )
    labels: dict[str, Label | None] = {}
    for key, label in given.labels.items():
        field = found(fields.get(key), f"field as {key} in the playbook")
        labels[key] = _label(label, field, events) if label else None
    return LabelledDeal(given.name, in_order(events.values()), labels)


def _label(given: _Label, field: FieldDefinition, events: Mapping[str, Event]) -> Label:
    evidence = (
        QuoteFinder([found(events.get(q.event), f"event as {q.event}")]).find(q.quote) for q in given.evidence
    )
    return Label(tuple(evidence), given.signal, _value(given.value, field), _value(given.rejected, field))


def _value(given: object, field: FieldDefinition) -> Value:
    plain = given.isoformat() if isinstance(given, date) else given
    return fit(field, plain, currency="USD", most_characters=Limits().text_characters)
