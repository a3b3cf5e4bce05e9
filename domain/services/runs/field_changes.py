"""What a change to a deal sets off: field-change triggers, and timers."""

from collections.abc import Sequence

from domain.deals import schedules
from domain.deals.changes import Change
from domain.deals.context import DealContext
from domain.deals.deals import Task
from domain.runs import field_changes
from domain.runs.runs import Run, RunStatus
from domain.services.ports import Transaction
from domain.services.runs.queueing import end_run, request_run
from domain.services.runs.timers import MEETING_WORKFLOW, TASK_WORKFLOW, set_timer

_TOO_DEEP = (
    f"A chain of field-change runs stops at depth {field_changes.MOST_DEPTH}. "
    "Check PLAYBOOK.md for triggers that set each other off."
)


async def react(
    tx: Transaction, before: DealContext, after: DealContext, changes: Sequence[Change], run: Run | None
) -> None:
    deal = after.state.deal
    for cause in field_changes.causes(before, after, changes, run):
        if cause.depth <= field_changes.MOST_DEPTH:
            await request_run(tx, cause, deal.playbook_id, deal_id=deal.id)
        else:
            stopped = Run(tx.new_id("run"), deal.playbook_id, deal.id, None, (cause,), tx.now)
            end_run(tx, stopped, RunStatus.SKIPPED, _TOO_DEEP)
    for change in changes:
        if isinstance(task := change.after, Task) and (schedule := schedules.pending(task)):
            earlier = schedules.pending(change.before) if isinstance(change.before, Task) else None
            if schedule != earlier:
                set_timer(tx, TASK_WORKFLOW, deal.id, task.id, at=schedule.at)
    if deal.playbook_id != before.state.deal.playbook_id:
        set_timer(tx, MEETING_WORKFLOW, deal.id)
