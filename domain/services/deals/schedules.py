"""Scheduling a task for an agent to draft, and running that agent when it is due."""

from dataclasses import replace

from domain.deals import schedules
from domain.deals.changes import Change, ChangeKind
from domain.deals.deals import Schedule, Task
from domain.services.deals.contexts import context_of, record, working_with
from domain.services.ports import Ports
from domain.services.ports.store import Transaction, Writes
from domain.services.runs.queueing import request_run
from domain.services.runs.timers import TASK_WORKFLOW, set_timer
from domain.workspaces.users import Actor
from domain.workspaces.writers import writer_of


async def schedule_task(ports: Ports, actor: Actor, id: str, schedule: Schedule) -> Task:
    async with working_with(ports, actor, Task, id) as (tx, context, task):
        context = record(tx, context, [schedules.scheduled(context, task, schedule, writer_of(actor))])
    return context.state.tasks[id]


async def unschedule_task(ports: Ports, actor: Actor, id: str) -> Task:
    async with working_with(ports, actor, Task, id) as (tx, context, task):
        context = record(tx, context, [schedules.unscheduled(task, writer_of(actor))])
    return context.state.tasks[id]


async def set_task_timers(tx: Transaction, writes: Writes) -> None:
    """Sets a timer for each task that was scheduled, or moved to another time."""
    for change in writes.changes:
        if isinstance(task := change.after, Task) and (schedule := schedules.pending(task)):
            earlier = schedules.pending(change.before) if isinstance(change.before, Task) else None
            if schedule != earlier:
                set_timer(tx, TASK_WORKFLOW, task.deal_id, task.id, at=schedule.at)


async def fire_task(ports: Ports, workspace_id: str, deal_id: str, task_id: str) -> None:
    """Queues the run that drafts a due task, unless it was closed, unscheduled or drafted meanwhile."""
    async with ports.store.system_write(workspace_id, deal_id) as tx:
        state = await tx.deal_state(deal_id)
        task = state.tasks.get(task_id) if state else None
        if not state or not task or not (schedule := schedules.pending(task)):
            return
        if schedule.at > tx.now:  # it was put off, or this worker's clock is behind the queue's
            set_timer(tx, TASK_WORKFLOW, deal_id, task_id, at=schedule.at)
            return
        context = context_of(ports, tx, state)
        cause = schedules.cause_of(context, task, schedule)
        run = await request_run(tx, cause, context.playbook.id, deal_id=deal_id)
        fired = replace(task, schedule=replace(schedule, run_id=run.id))
        record(
            tx, context, [Change(ChangeKind.TASK_UPDATED, f"Due: {task.description}", task, fired, task.id)]
        )
