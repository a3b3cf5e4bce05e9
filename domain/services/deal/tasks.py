"""What people do with tasks and recommendations."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from domain.agent.actions import CreateTask
from domain.deal import tasks
from domain.deal.deals import Task, TaskStatus
from domain.services.deal.scenes import record, working_on, working_with
from domain.services.ports import Ports
from domain.workspace.people import Actor
from domain.workspace.writers import writer_of


async def create_task(
    ports: Ports, actor: Actor, deal_id: str, description: str, due_date: date | None
) -> Task:
    async with working_on(ports, actor, deal_id) as (tx, scene):
        change = tasks.create(scene, CreateTask(description, "todo", due_date=due_date), writer_of(actor))
        scene = await record(tx, scene, [change])
    return scene.state.tasks[change.key or ""]


async def edit_task(ports: Ports, actor: Actor, id: str, changes: Mapping[str, Any]) -> Task:
    async with working_with(ports, actor, Task, id) as (tx, scene, task):
        scene = await record(tx, scene, [tasks.edit(task, changes, writer_of(actor))])
    return scene.state.tasks[id]


async def move_task(
    ports: Ports, actor: Actor, id: str, status: TaskStatus, reason: str | None = None
) -> Task:
    async with working_with(ports, actor, Task, id) as (tx, scene, task):
        scene = await record(tx, scene, [tasks.move(task, status, reason, writer_of(actor))])
    return scene.state.tasks[id]


async def accept_recommendation(ports: Ports, actor: Actor, id: str, due_date: date | None) -> Task:
    async with working_with(ports, actor, Task, id) as (tx, scene, task):
        scene = await record(tx, scene, [tasks.accept(task, due_date, writer_of(actor))])
    return scene.state.tasks[id]


async def dismiss_recommendation(ports: Ports, actor: Actor, id: str, reason: str | None) -> Task:
    async with working_with(ports, actor, Task, id) as (tx, scene, task):
        scene = await record(tx, scene, [tasks.dismiss(task, reason, writer_of(actor))])
    return scene.state.tasks[id]
