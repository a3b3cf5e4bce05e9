"""Tasks that an agent drafts when they are due."""

from dataclasses import replace
from datetime import timedelta

from domain.common.errors import Conflict, Invalid, found
from domain.deals import tasks
from domain.deals.changes import Change
from domain.deals.context import DealContext
from domain.deals.deals import Schedule, Task, TaskStatus
from domain.runs.runs import Cause, CauseKind
from domain.workspaces.writers import Writer

_EARLIEST = timedelta(minutes=-5)  # "now", by a client's clock
_LATEST = timedelta(days=5 * 366)


def pending(task: Task) -> Schedule | None:
    """Returns the task's schedule, if that has yet to fire."""
    schedule = task.schedule
    return schedule if schedule and task.status is TaskStatus.TODO and not schedule.run_id else None


def scheduled(context: DealContext, task: Task, schedule: Schedule, writer: Writer) -> Change:
    """Checks a schedule, and returns the change that puts it on the task."""
    if task.is_recommendation:
        raise Conflict("A recommendation is never scheduled. Accept it first.", "id")
    if task.status is not TaskStatus.TODO:
        raise Conflict("Only an open task can be scheduled.", "id")
    if not found(context.playbook.agents.get(schedule.agent_id), "agent", "agent_id").header.enabled:
        raise Invalid("That agent is disabled.", "agent_id")
    if not context.now + _EARLIEST <= schedule.at <= context.now + _LATEST:
        raise Invalid("The time must lie in the next five years.", "at")
    day, channel = context.workspace.day_of(schedule.at), schedule.channel
    if other := rival(context, task, schedule):
        raise Conflict(f"This deal has a task scheduled by {channel} on {day}: {other.description}", "at")
    return tasks.updated(task, replace(task, schedule=schedule), f"Scheduled for {day}", writer)


def rival(context: DealContext, task: Task, schedule: Schedule) -> Task | None:
    """Finds another open task that is scheduled for the same channel and day."""
    day_of = context.workspace.day_of
    for other in context.state.tasks_with(TaskStatus.TODO):
        taken = other.schedule
        if (
            other.id != task.id
            and taken
            and (taken.channel, day_of(taken.at)) == (schedule.channel, day_of(schedule.at))
        ):
            return other
    return None


def unscheduled(task: Task, writer: Writer) -> Change:
    """Returns the change that takes the schedule off a task."""
    if task.schedule is None:
        raise Conflict("This task is not scheduled.", "id")
    return tasks.updated(task, replace(task, schedule=None), "Unscheduled", writer)


def cause_of(context: DealContext, task: Task, schedule: Schedule) -> Cause:
    """Returns the cause of the run that drafts a scheduled task's message."""
    # One task for each channel and day, so this name is its own.
    name = f"draft-{schedule.channel}-{context.workspace.day_of(schedule.at)}"
    note = (
        f"A scheduled task is due: {task.description!r}. Draft its message for the channel "
        f"{schedule.channel}, as the document `{name}`. Leave the task open."
    )
    return Cause(CauseKind.SCHEDULED_TASK, agent_ids=(schedule.agent_id,), note=note, about=task.id)
