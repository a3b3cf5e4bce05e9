"""Moving a deal to another playbook. What does not map is set aside, and returns if the deal does."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from domain.common.errors import Invalid
from domain.deals import history, proposals, schedules
from domain.deals.changes import Change, ChangeKind
from domain.deals.context import DealContext
from domain.deals.deals import FieldValue, Proposal, ProposalStatus, Task
from domain.deals.playbook_mapping import Misfit, PlaybookMapping, is_blank, is_shelved, shelf_key
from domain.deals.tasks import updated
from domain.people.stakeholders import is_stakeholder_key
from domain.playbooks.documents import Document, output_path
from domain.workspaces.writers import Writer, WriterKind


@dataclass(frozen=True, slots=True)
class MappedValue:
    """A field's value, as text, before and after the move."""

    key: str
    label: str
    before: str | None
    after: str | None
    pinned: bool
    misfit: Misfit | None = None


@dataclass(slots=True)
class PlaybookMoveReport:
    mapped: list[MappedValue] = field(default_factory=list)
    unmapped: list[MappedValue] = field(default_factory=list)
    restored: list[MappedValue] = field(default_factory=list)
    withdrawn_proposals: list[Proposal] = field(default_factory=list)
    unscheduled_tasks: list[Task] = field(default_factory=list)
    orphaned_documents: list[Document] = field(default_factory=list)
    new_agents: list[str] = field(default_factory=list)  # the names of those that read the whole timeline
    stopped_runs: int = 0


def playbook_move(
    context: DealContext, mapping: PlaybookMapping, person: Writer
) -> tuple[list[Change], PlaybookMoveReport]:
    """Returns the changes that move a deal to the mapping's target, and what they come to."""
    deal, target, report = context.state.deal, mapping.target, PlaybookMoveReport()
    moved = replace(deal, playbook_id=target.id)
    message = f"Moved from the playbook {mapping.source.record.name} to {target.record.name}"
    changes = [Change(ChangeKind.DEAL_UPDATED, message, deal, moved, deal.id, person)]
    context = replace(context, playbook=target)
    # These writes say nothing new of the deal. Like an import's, they fire no trigger and are sent to no CRM.
    quiet = replace(person, kind=WriterKind.IMPORT)
    for key, value in _values(context, mapping, report).items():
        if value != context.state.value(key):
            changes.append(replace(history.written(context, value, value.writer or person), writer=quiet))
    changes += _proposals(context.after(changes), mapping, report, person)
    changes += _schedules(context, mapping, report, person)
    kept = [output_path(agent.slug, "").removesuffix(".md") for agent in target.agents.values()]
    report.orphaned_documents = [
        document
        for path, document in context.state.documents.items()
        if document.writer.agent_id and not path.startswith(tuple(kept))
    ]
    return changes, report


def _values(
    context: DealContext, mapping: PlaybookMapping, report: PlaybookMoveReport
) -> dict[str, FieldValue]:
    """Returns the deal's values after the move, by key."""
    deal_id, values = context.state.deal.id, dict(context.state.values)
    for key, old in context.state.values.items():
        if is_shelved(key) or is_stakeholder_key(key) or is_blank(old):
            continue
        if misfit := mapping.misfit(key, old.value):
            shelf = shelf_key(key, mapping.source.id)
            values[key], values[shelf] = FieldValue(deal_id, key), replace(old, key=shelf)
            report.unmapped.append(MappedValue(key, mapping.label(key), old.text, None, old.pinned, misfit))
        else:
            new = values[key] = mapping.value(old)
            report.mapped.append(MappedValue(key, mapping.label(key), old.text, new.text, old.pinned))
    for key, definition in {**mapping.target.archived, **mapping.target.fields}.items():
        shelved = context.state.value(shelf_key(key, mapping.target.id))
        if is_blank(shelved) or (key in values and not is_blank(values[key])):
            continue
        with suppress(Invalid):  # the field may have changed its type or options since
            values[key] = replace(shelved, key=key, value=history.fitted(context, definition, shelved.value))
            values[shelved.key] = FieldValue(deal_id, shelved.key)
            report.restored.append(MappedValue(key, definition.label, None, shelved.text, shelved.pinned))
    return values


def _proposals(
    context: DealContext, mapping: PlaybookMapping, report: PlaybookMoveReport, person: Writer
) -> Iterator[Change]:
    for old in context.state.proposals.values():
        new = mapping.proposal(old)
        if old.status is ProposalStatus.OPEN:
            held = context.state.value(old.key).value
            if new is None or new.replaces != held:
                report.withdrawn_proposals.append(old)
                yield proposals.close(old, ProposalStatus.WITHDRAWN, person)
                continue
        if new and new != old:  # what was rejected stays rejected under its new name
            message = f"The proposal for {old.key} follows the playbook"
            yield Change(ChangeKind.PROPOSAL_CHANGED, message, old, new, old.id, person)


def _schedules(
    context: DealContext, mapping: PlaybookMapping, report: PlaybookMoveReport, person: Writer
) -> Iterator[Change]:
    for task in context.state.tasks.values():
        if old := schedules.pending(task):
            if new := mapping.schedule(old):
                yield updated(task, replace(task, schedule=new), "Scheduled in the new playbook", person)
            else:
                report.unscheduled_tasks.append(task)
                yield schedules.unscheduled(task, person)
