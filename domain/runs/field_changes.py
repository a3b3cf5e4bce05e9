"""Which field-change triggers a deal's changes fire."""

from collections.abc import Iterator, Sequence

from domain.deals.changes import Change, ChangeKind
from domain.deals.context import DealContext
from domain.deals.deals import FieldValue
from domain.runs import dispatch
from domain.runs.runs import Cause, CauseKind, Run
from domain.workspaces.writers import WriterKind

MOST_DEPTH = 3


def causes(
    before: DealContext, after: DealContext, changes: Sequence[Change], run: Run | None
) -> Iterator[Cause]:
    """`run` made the changes, if an agent did. A cause that is too deep must not be run."""
    playbook = after.playbook
    writers = {
        change.after.key: change.writer
        for change in changes
        if change.kind is ChangeKind.FIELD_WRITTEN and isinstance(change.after, FieldValue)
    }
    for key, writer in writers.items():
        old, new = before.state.value(key), after.state.value(key)
        if writer is None or writer.kind is WriterKind.IMPORT or old.value == new.value:
            continue
        triggers = [
            trigger
            for trigger in playbook.script.triggers
            if trigger.field == key and (trigger.to is None or dispatch.is_among(new.value, trigger.to))
        ]
        if agents := dispatch.agents_of(playbook, triggers, after.state.values):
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
