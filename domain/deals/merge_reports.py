"""What a merge of two deals reports."""

from dataclasses import dataclass, field
from enum import StrEnum

from domain.people.people import Contact

CONFLICTS_FOLDER = "merges/"  # among the kept deal's documents


class MergeConflictKind(StrEnum):
    VALUE = "VALUE"
    UNMAPPED_VALUE = "UNMAPPED_VALUE"
    PROPOSAL = "PROPOSAL"
    ACCOUNT = "ACCOUNT"
    CONTACT = "CONTACT"
    TASK = "TASK"
    DOCUMENT = "DOCUMENT"


@dataclass(frozen=True, slots=True)
class MergeConflict:
    """Something of the other deal that the kept one cannot take as it stands."""

    kind: MergeConflictKind
    label: str
    kept: str | None
    other: str | None
    outcome: str
    key: str | None = None  # of a field
    pinned: bool = False  # on the other deal


@dataclass(slots=True)
class MergeReport:
    events: int = 0
    duplicate_events: int = 0
    tasks: int = 0
    documents: int = 0
    stopped_runs: int = 0
    filled_keys: list[str] = field(default_factory=list)
    added_contacts: list[Contact] = field(default_factory=list)
    added_user_ids: list[str] = field(default_factory=list)
    conflicts: list[MergeConflict] = field(default_factory=list)

    def add_conflict(
        self, kind: MergeConflictKind, label: str, kept: str | None, other: str | None, outcome: str
    ) -> None:
        self.conflicts.append(MergeConflict(kind, label, kept, other, outcome))


def described(conflict: MergeConflict) -> str:
    """Puts a conflict in one line, for a person to read."""
    pin = " (pinned)" if conflict.pinned else ""
    sides = [f"kept deal: {conflict.kept}"] if conflict.kept else []
    sides += [f"other deal{pin}: {conflict.other or 'empty'}"] if conflict.other or pin else []
    between = f" ({'; '.join(sides)})" if sides else ""
    return " ".join(f"{conflict.label}{between}. {conflict.outcome}".split())
