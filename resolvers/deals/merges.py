"""The report of a merge of two deals."""

from typing import cast

from domain.deals import merge_reports
from domain.deals.merge_reports import MergeConflictKind
from resolvers.core.base import doc, object_type
from resolvers.core.catalog import Catalog
from resolvers.people.people import Person
from resolvers.workspaces.users import User


@object_type
class MergeConflict:
    """Something of the other deal that the kept one cannot take as it stands."""

    kind: MergeConflictKind = doc("What it is about.")
    label: str = doc("Such as a field's label, a contact's name or a document's path.")
    key: str | None = doc("The field's key, if it is about a field.")
    kept: str | None = doc("What the kept deal has, as text.")
    other: str | None = doc("What the other deal has, as text.")
    pinned: bool = doc("Whether a person pinned the other deal's value.")
    outcome: str = doc("What becomes of it, for a person to read.")


@object_type
class MergeReport:
    """What a merge did or, in a dry run, would do."""

    events: int = doc("How many events the kept deal gains.")
    duplicate_events: int = doc("How many were on both deals, and are kept once.")
    tasks: int = doc("How many tasks and recommendations it gains, closed ones too.")
    documents: int = doc("How many documents it gains.")
    stopped_runs: int = doc("How many runs of the other deal were queued or under way.")
    filled_keys: list[str] = doc("The keys of the empty fields that take the other deal's value.")
    added_contacts: list[Person] = doc("Who becomes a contact.")
    added_team: list[User] = doc("Who joins the team, and so reads all of the kept deal.")
    conflicts: list[MergeConflict] = doc("The merge also writes these in a document on the kept deal.")

    @staticmethod
    def of(report: merge_reports.MergeReport, known: Catalog) -> "MergeReport":
        return MergeReport(
            events=report.events,
            duplicate_events=report.duplicate_events,
            tasks=report.tasks,
            documents=report.documents,
            stopped_runs=report.stopped_runs,
            filled_keys=report.filled_keys,
            added_contacts=cast(list[Person], report.added_contacts),
            added_team=[known.users[id] for id in report.added_user_ids if id in known.users],
            conflicts=cast(list[MergeConflict], report.conflicts),
        )
