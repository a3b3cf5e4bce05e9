"""What people's edits and their answers to proposals say about a deal's fields, as labels."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from domain.deals.changes import Change, ChangeKind
from domain.deals.deals import FieldValue, Proposal, ProposalStatus
from domain.evaluation.scoring import Label, LabelledDeal
from domain.playbooks.fields import FieldDefinition, FieldType
from domain.timeline.events import Event
from domain.workspaces.writers import WriterKind


def corrected_deals(
    name: str, timeline: Sequence[Event], log: Sequence[Change], fields: Mapping[str, FieldDefinition]
) -> list[LabelledDeal]:
    """Each field's latest correction, with only the events known then: later ones may have changed the truth."""
    arrived: list[str | None] = []
    latest: dict[str, tuple[int, Label | None]] = {}
    # An undo says that a value was wrong, not that the one which it then restores is right.
    restorations = {after.position for one, after in pairwise(log) if one.kind is ChangeKind.VALUE_REJECTED}
    for change in (change for change in log if change.position not in restorations):
        if change.kind is ChangeKind.EVENT_ADDED:
            arrived.append(change.key)
        elif isinstance(change.after, FieldValue | Proposal) and (field := fields.get(change.after.key)):
            for label in _labels(change, field):
                latest[field.key] = len(arrived), label
    deals = []
    for count in sorted({count for count, _ in latest.values()}):
        known = set(arrived[:count])
        if events := tuple(event for event in timeline if event.id in known):
            present = {event.id for event in events}
            labels = {
                key: label
                and replace(label, evidence=tuple(e for e in label.evidence if e.event_id in present))
                for key, (at, label) in latest.items()
                if at == count
            }
            deals.append(LabelledDeal(name, events, labels))
    return deals


def _labels(change: Change, field: FieldDefinition) -> list[Label | None]:
    """The one label that the change gives, if any."""
    before, after = change.before, change.after
    is_text = field.type is FieldType.TEXT  # no engine would hit on a person's wording
    if isinstance(after, Proposal):
        if after.status is ProposalStatus.ACCEPTED:
            return [Label(after.evidence, after.signal, None if is_text else after.value)]
        rejected = after.status is ProposalStatus.REJECTED and after.value is not None
        return [Label(rejected=after.value)] if rejected else []
    if not (
        change.kind is ChangeKind.FIELD_WRITTEN
        and isinstance(before, FieldValue)
        and isinstance(after, FieldValue)
        and before.writer
        and after.writer
        and (before.writer.kind, after.writer.kind) == (WriterKind.AGENT, WriterKind.USER)
    ):
        return []
    if after.value is None:
        return [None]
    if after.value == before.value:
        return [Label(before.evidence, after.signal, None if is_text else after.value)]
    return [Label(rejected=before.value) if is_text else Label(signal=after.signal, value=after.value)]
