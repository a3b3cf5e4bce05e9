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
    """Turns each field's latest correction into a label on a copy of the deal.

    The copy has only the events known at the time, since later ones may have changed the truth.
    """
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
            labels = {key: _within(label, present) for key, (at, label) in latest.items() if at == count}
            deals.append(LabelledDeal(name, events, labels))
    return deals


def _within(label: Label | None, event_ids: set[str]) -> Label | None:
    """Drops a label's evidence that comes from other events than these."""
    if label is None:
        return None
    return replace(label, evidence=tuple(item for item in label.evidence if item.event_id in event_ids))


def _labels(change: Change, field: FieldDefinition) -> list[Label | None]:
    """Returns the label that a change gives, in a list of one or none. None labels the field as empty."""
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
