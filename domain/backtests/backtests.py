"""A backtest, and its replays with what they found."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from domain.deals.evidence import Evidence
from domain.deals.values import Value
from domain.playbooks.fields import Signal
from domain.runs.event_batches import EventBatch
from domain.runs.runs import RunStatus, Usage
from domain.workspaces.writers import EngineName


@dataclass(frozen=True, slots=True)
class Backtest:
    """A trial of a draft of an agent's document, with its progress and cost.

    What it found on a deal is kept in a Replay, which is deleted with that deal.
    """

    id: str
    user_id: str
    playbook_id: str
    agent_id: str
    agent_slug: str
    content: str  # the draft
    engine: EngineName
    dry_run: bool
    attended_until: datetime | None  # set while a command runs it in place of a worker, and renews this lease
    estimate: Usage
    total: int
    created_at: datetime
    status: RunStatus = RunStatus.QUEUED
    note: str | None = None  # why it waits or failed
    attempt: int = 0  # how many times it has gone back to the queue
    done: int = 0
    usage: Usage = field(default_factory=Usage)
    finished_at: datetime | None = None

    @property
    def is_over(self) -> bool:
        return self.status not in (RunStatus.QUEUED, RunStatus.RUNNING)


@dataclass(frozen=True, slots=True)
class ReplayPoint:
    """The start of a recorded agent's conversation, where the draft takes its place."""

    position: int  # in the change log
    at: datetime
    run_id: str
    part: EventBatch  # the batch of new events; "part" is its stored name
    notes: tuple[str, ...]
    agent_run_ids: tuple[str, ...]  # whose writes the draft's are compared with


@dataclass(frozen=True, slots=True)
class FieldVersion:
    """A field as an agent left it or proposed it."""

    value: Value = None
    signal: Signal | None = None
    reason: str | None = None
    evidence: tuple[Evidence, ...] = ()
    written: bool = False  # in this conversation, rather than left as it stood
    proposed: bool = False
    agrees: bool | None = None  # with the verdict, if there is one


class VerdictKind(StrEnum):
    CORRECTED = "CORRECTED"
    APPROVED = "APPROVED"
    REJECTED = "REJECTED"


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a person later said of a field: the value that they gave, approved or rejected."""

    kind: VerdictKind
    value: Value
    signal: Signal | None
    at: datetime
    evidence: tuple[Evidence, ...] = ()
    new_signal: bool = False  # they changed the signal


class Difference(StrEnum):
    SAME = "SAME"
    REWORDED = "REWORDED"
    CHANGED = "CHANGED"


@dataclass(frozen=True, slots=True)
class Comparison:
    """One field as the recorded agent and the draft left it, with any later verdict."""

    key: str
    label: str
    recorded: FieldVersion
    draft: FieldVersion
    difference: Difference
    verdict: Verdict | None


@dataclass(frozen=True, slots=True)
class ReplayedRecommendation:
    description: str
    rationale: str | None
    dismissed: bool  # a person has dismissed it, or one that says the same


@dataclass(frozen=True, slots=True)
class WrittenDocument:
    path: str
    content: str


@dataclass(frozen=True, slots=True)
class OtherWrites:
    """What a conversation did besides its fields."""

    refusals: tuple[str, ...] = ()
    recommendations: tuple[ReplayedRecommendation, ...] = ()
    tasks: tuple[str, ...] = ()
    documents: tuple[WrittenDocument, ...] = ()
    speakers: tuple[str, ...] = ()  # who it said that unknown speakers are


@dataclass(frozen=True, slots=True)
class Replay:
    """One run of the draft on one deal, with what it wrote beside what was recorded."""

    id: str
    backtest_id: str
    deal_id: str
    point: ReplayPoint | None  # None for the deal as it is now
    status: RunStatus = RunStatus.QUEUED
    summary: str | None = None
    error: str | None = None
    usage: Usage = field(default_factory=Usage)
    fields: tuple[Comparison, ...] = ()
    recorded: OtherWrites = OtherWrites()
    draft: OtherWrites = OtherWrites()
