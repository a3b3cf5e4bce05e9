"""What an agent can ask for. Each is the input of one tool, and its docstring is that tool's description."""

from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, TypeAlias

from domain.deals.deals import OwedBy
from domain.people.stakeholders import StakeholderRole, Stance
from domain.playbooks.fields import Signal


@dataclass(frozen=True, slots=True)
class FieldUpdate:
    key: str
    value: Any
    signal: Signal | None = None
    reason: str | None = None
    quotes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class UpdateFields:
    """Write fields that you own; leave out those that have not changed. A value is a string (text, an option,
    or a date as YYYY-MM-DD), a number, a boolean, {"amount": "1200.50", "currency": "EUR"}, a multi_select's
    whole list of strings, or null to clear.
    Give up to five quotes, each of three or more words that one person said in a row."""

    updates: tuple[FieldUpdate, ...]


@dataclass(frozen=True, slots=True)
class WriteDocument:
    """Write or replace one of your markdown documents. The name `overview` is your assessment."""

    name: str
    content: str


@dataclass(frozen=True, slots=True)
class CreateTask:
    """Add a `todo` for a promise or a buyer's request, with the side that owes it and, if known, the name of
    the `person` who is to do it. Or add a `recommended` move, with a one-line rationale and the key of the
    field that prompted it."""

    description: str
    status: Literal["todo", "recommended"] = "todo"
    rationale: str | None = None
    source_field: str | None = None
    due_date: date | None = None
    owed_by: OwedBy | None = None
    person: str | None = None


@dataclass(frozen=True, slots=True)
class UpdateTask:
    """Close an open task as `done`, remove a task that an agent made or a recommendation of your own as
    `deleted`, or move a task's due date."""

    id: str
    reason: str
    status: Literal["done", "deleted"] | None = None
    due_date: date | None = None


@dataclass(frozen=True, slots=True)
class UpdateContact:
    """Add someone on the buyer's side who appears on the timeline, or fill in their missing details."""

    name: str | None = None
    email: str | None = None
    title: str | None = None


@dataclass(frozen=True, slots=True)
class UpdateStakeholder:
    """Record someone's role or stance, with quotes that show it. Only for the agent whose brief has
    <stakeholders>. Someone on the timeline who is no contact yet, even if only mentioned, is added."""

    quotes: tuple[str, ...]
    name: str | None = None
    email: str | None = None
    role: StakeholderRole | Literal["unknown"] | None = None
    stance: Stance | Literal["unknown"] | None = None
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class IdentifySpeaker:
    """Say whose side a speaker with side="unknown" is on in event n, with a quote from that event that shows
    it. Give a name only if the quote names them. Call it before you quote them."""

    n: int
    speaker: str
    side: Literal["buyer", "seller", "partner"]
    quote: str
    name: str | None = None


@dataclass(frozen=True, slots=True)
class ReadDocument:
    """Read a document of the playbook or of this deal, by its path."""

    path: str


@dataclass(frozen=True, slots=True)
class SearchTimeline:
    """Search the whole timeline by keywords, including events that are not shown, or read event n whole."""

    query: str = ""
    n: int | None = None


@dataclass(frozen=True, slots=True)
class Finish:
    """End your work. Send it in the same turn as your writes: you hear back only if one is refused."""

    summary: str = ""


@dataclass(frozen=True, slots=True)
class Malformed:
    """A call to an unknown tool, or with input that does not fit."""

    problem: str


ToolAction: TypeAlias = (
    UpdateFields
    | WriteDocument
    | CreateTask
    | UpdateTask
    | UpdateContact
    | UpdateStakeholder
    | IdentifySpeaker
    | ReadDocument
    | SearchTimeline
)
Action: TypeAlias = ToolAction | Finish | Malformed
