"""The changes that make up a field's history. They judge nothing: `writes.decide` does that."""

from dataclasses import replace

from domain.deals.changes import Change, ChangeKind
from domain.deals.context import DealContext
from domain.deals.deals import FieldValue
from domain.deals.signals import with_checked_signal
from domain.deals.values import Value, display, fit
from domain.playbooks.fields import FieldDefinition
from domain.workspaces.writers import Writer


def fitted(context: DealContext, field: FieldDefinition, given: object) -> Value:
    held = context.state.values[field.key].value if field.key in context.state.values else None
    currency = held["currency"] if isinstance(held, dict) else context.workspace.currency
    return fit(field, given, currency=currency, most_characters=context.limits.text_characters)


def written(context: DealContext, value: FieldValue, writer: Writer) -> Change:
    """Returns the change that makes `value` the field's next revision."""
    before = context.state.values.get(value.key)
    revision = before.revision + 1 if before else 1
    after = replace(
        value, text=display(value.value), updated_at=context.now, writer=writer, revision=revision
    )
    field = context.find_field(value.key)
    message = f"{field.label if field else value.key}: {after.text or 'cleared':.200}"
    return Change(ChangeKind.FIELD_WRITTEN, message, before, after, value.key, writer, value.deal_id)


def marked(context: DealContext, value: FieldValue, message: str, writer: Writer) -> Change:
    """Returns the change that stores a field's pin, or what a source last sent, without a new revision."""
    before = context.state.values.get(value.key)
    return Change(ChangeKind.FIELD_MARKED, message, before, value, value.key, writer, value.deal_id)


def set_pin(context: DealContext, key: str, pinned: bool, person: Writer) -> tuple[Change, ...]:
    field, current = context.field(key), context.state.value(key)
    message = f"{field.label} {'pinned' if pinned else 'unpinned'}"
    if current.pinned == pinned:
        return ()
    return (marked(context, replace(current, pinned=pinned), message, person),)


def restore(context: DealContext, old: FieldValue, person: Writer) -> Change:
    """Writes an earlier value as new history, checked against the field and the timeline as they are now."""
    field, events = context.field(old.key), {event.id: event for event in context.timeline}
    evidence = tuple(
        replace(item, author=events[item.event_id].passages[item.passage].author)
        for item in old.evidence
        if item.event_id in events and item.passage < len(events[item.event_id].passages)
        if item.end  # or it was blanked, when its event was off the deal for a time
    )
    value = replace(old, value=fitted(context, field, old.value), evidence=evidence)
    by_agent = old.held_at_yellow or bool(old.evidence)
    return written(context, with_checked_signal(field, value) if by_agent else value, person)
