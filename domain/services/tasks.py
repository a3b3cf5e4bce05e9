"""What people do with tasks and recommendations."""

from datetime import date

from domain import tasks
from domain.deals import Task
from domain.people import Actor
from domain.services.ports import Ports
from domain.services.scenes import record, working_with
from domain.writers import writer_of


async def accept_recommendation(ports: Ports, actor: Actor, id: str, due_date: date | None) -> Task:
    async with working_with(ports, actor, Task, id) as (tx, scene, task):
        scene = await record(tx, scene, [tasks.accept(task, due_date, writer_of(actor))])
    return scene.state.tasks[id]


async def dismiss_recommendation(ports: Ports, actor: Actor, id: str, reason: str | None) -> Task:
    async with working_with(ports, actor, Task, id) as (tx, scene, task):
        scene = await record(tx, scene, [tasks.dismiss(task, reason, writer_of(actor))])
    return scene.state.tasks[id]
