"""Which field-change triggers a deal's changes fire."""

from collections.abc import Iterator, Mapping, Sequence

from domain.deals.changes import Change, ChangeKind
from domain.deals.deals import FieldValue
from domain.deals.values import Value, option_words
from domain.playbooks.playbooks import Playbook
from domain.runs import dispatch
from domain.runs.runs import Cause, CauseKind, Run
from domain.workspaces.writers import WriterKind

MOST_DEPTH = 3


def can_fire(change: Change) -> bool:
    """Says whether a change can fire a field-change trigger.

    An import's writes cannot, or a file of deals would start a run on each.
    """
    is_imported = change.writer is None or change.writer.kind is WriterKind.IMPORT
    return change.kind is ChangeKind.FIELD_WRITTEN and not is_imported


def causes(
    playbook: Playbook, values: Mapping[str, FieldValue], changes: Sequence[Change], run: Run | None
) -> Iterator[Cause]:
    """Gives a cause for each field that the changes left with a value that a trigger waits for.

    `values` are the deal's after the changes. `run` made them, if an agent did.
    """
    first_changes = {change.key: change for change in reversed(changes)}
    for key, writer in {change.key: change.writer for change in changes}.items():
        new, before = values[key or ""], first_changes[key].before
        old = before if isinstance(before, FieldValue) else FieldValue(new.deal_id, new.key)
        if writer is None or old.value == new.value:
            continue
        triggers = [
            trigger
            for trigger in playbook.script.triggers
            if trigger.field == key
            and (trigger.to is None or dispatch.is_among(_gained(old, new), trigger.to))
        ]
        if agents := dispatch.agents_of(playbook, triggers, values):
            # An agent that also ran for another reason still carries on the chain that named it.
            depths = [c.depth for c in (run.causes if run else ()) if writer.agent_id in c.agent_ids]
            yield Cause(
                CauseKind.FIELD_CHANGE,
                agent_ids=tuple(agent.id for agent in agents),
                note=f"The field {key} changed from {old.text or ''!r:.200} to {new.text or ''!r:.200}.",
                about=key,
                depth=max(depths, default=0) + 1,
                background=run is not None and run.is_background,
            )


def _gained(old: FieldValue, new: FieldValue) -> Value:
    """Returns the new value or, of a multi-select, only the choices that it did not have."""
    if isinstance(old.value, list) and isinstance(new.value, list):
        had = set(map(option_words, old.value))
        return [choice for choice in new.value if option_words(choice) not in had]
    return new.value
