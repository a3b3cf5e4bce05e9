"""What a deal's change log holds copies of."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.deals.changes import Change, ChangeKind
from domain.deals.deals import Deal, FieldValue, Proposal, Task
from domain.deals.evidence import Evidence
from domain.deals.merge_reports import CONFLICTS_FOLDER
from domain.playbooks.documents import Document, Revision, revision_of
from domain.timeline.events import Event
from domain.workspaces.writers import WriterKind

MERGED_RUN = "merged"


def former_events(log: Sequence[Change]) -> list[Event]:
    """Returns the versions of events that were since changed or taken off, the latest first."""
    return [change.before for change in reversed(log) if isinstance(change.before, Event)]


def former_deals(log: Sequence[Change]) -> list[Deal]:
    return [change.before for change in log if isinstance(change.before, Deal)]


def quotes_in(log: Sequence[Change]) -> Iterator[Evidence]:
    for change in log:
        if isinstance(change.after, FieldValue | Proposal):
            yield from change.after.evidence


def with_merged_work(log: Sequence[Change], revisions: Sequence[Revision]) -> list[Change]:
    """Returns the log as if one agent run, `MERGED_RUN`, had written what agents wrote on deals that were merged in.

    Those deals' logs went with them, so only its words can now tell what such a task or document rested on.
    """
    result = []
    for change in log:
        is_brought = change.before is None and change.agent_run_id is None
        match change.after:
            case Task(writer=writer) if is_brought and writer.kind is WriterKind.AGENT:
                result.append(replace(change, agent_run_id=MERGED_RUN))
            case Document() as document if is_brought and _may_retell(document):
                for version in _revisions_so_far(document, revisions):
                    after = replace(document, content=version.content, writer=version.writer)
                    by = MERGED_RUN if _may_retell(after) else None
                    result.append(
                        replace(change, kind=ChangeKind.DOCUMENT_WRITTEN, after=after, agent_run_id=by)
                    )
            case _:
                result.append(change)
    return result


def _may_retell(document: Document) -> bool:
    """A merge's record of conflicts lists values that agents wrote, without their quotes."""
    return document.writer.kind is WriterKind.AGENT or document.path.startswith(CONFLICTS_FOLDER)


def _revisions_so_far(document: Document, revisions: Sequence[Revision]) -> list[Revision]:
    earlier = (
        one for one in revisions if one.document_id == document.id and one.revision < document.revision
    )
    return [*sorted(earlier, key=lambda one: one.revision), revision_of(document)]
