"""Editing a playbook and its agents."""

import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace

from domain import access, text
from domain.deals import Deal
from domain.documents import agent_path
from domain.errors import Conflict, Invalid, found
from domain.fields import Layout
from domain.frontmatter import patch_header, with_body
from domain.people import Actor
from domain.playbooks import Agent, agent_of
from domain.services.editing import PlaybookEdit, editing
from domain.services.ports import Ports
from domain.triggers import Trigger, with_ref

Settings = Mapping[str, str | bool | None]


async def rename_playbook(ports: Ports, actor: Actor, playbook_id: str, name: str) -> None:
    async with editing(ports, actor, playbook_id) as edit:
        edit.record = replace(edit.record, name=text.required(name, "The name", "name"))


async def delete_playbook(ports: Ports, actor: Actor, playbook_id: str) -> None:
    async with ports.store.write(actor.workspace_id) as tx:
        playbook = access.editable_playbook(actor, tx.config, playbook_id)
        if playbook.id == tx.config.workspace.default_playbook_id:
            raise Conflict("This is the workspace's default playbook. Choose another first.", "playbook_id")
        if deals := await tx.find(Deal, playbook_id=playbook.id):
            raise Conflict(f"Deals follow this playbook: {len(deals):,} of them.", "playbook_id")
        tx.delete(playbook.record)


async def save_layout(ports: Ports, actor: Actor, playbook_id: str, layout: Layout) -> None:
    async with editing(ports, actor, playbook_id) as edit:
        edit.save_layout(layout)


@asynccontextmanager
async def editing_agent(
    ports: Ports, actor: Actor, agent_id: str
) -> AsyncIterator[tuple[PlaybookEdit, Agent]]:
    playbooks = (await ports.store.config(actor.workspace_id)).playbooks.values()
    home = next((p for p in playbooks if agent_id in p.agents and access.reads_playbook(actor, p)), None)
    async with editing(ports, actor, found(home, "agent", "agent_id").id) as edit:
        yield edit, found(edit.base.agents.get(agent_id), "agent", "agent_id")


async def create_agent(
    ports: Ports,
    actor: Actor,
    playbook_id: str,
    settings: Settings,
    body: str,
    slug: str | None,
    run_on_any_event: bool,
) -> Agent:
    async with editing(ports, actor, playbook_id) as edit:
        _check_settings(settings)
        slug = slug or "-".join(re.findall(r"\w+", str(settings["name"]).lower()))[:60] or "agent"
        if agent_path(slug) in edit.documents:
            raise Conflict(f"There is an agent at {agent_path(slug)} already.", "slug")
        if not re.fullmatch(r"\w[\w -]{0,79}", slug):
            raise Invalid(f"{slug!r:.80} is not a file name such as pricing-check.", "slug")
        agent = agent_of(edit.save_document(agent_path(slug), with_body(patch_header("", settings), body)))
        if run_on_any_event:
            trigger = next((t for t in edit.base.script.triggers if t.type == "any"), Trigger("any"))
            edit.edit_script(lambda script: with_ref(script, trigger, agent.slug))
    return agent


async def update_agent_header(ports: Ports, actor: Actor, agent_id: str, changes: Settings) -> None:
    """None removes a key."""
    async with editing_agent(ports, actor, agent_id) as (edit, agent):
        _check_settings(changes)
        content = patch_header(agent.document.content, changes)
        if content != agent.document.content:
            edit.save_document(agent.document.path, content)


async def update_agent_body(ports: Ports, actor: Actor, agent_id: str, body: str, expected_body: str) -> None:
    async with editing_agent(ports, actor, agent_id) as (edit, agent):
        if agent.body != expected_body:
            raise Conflict("Someone changed this agent's body since you read it.", "expected_body")
        if body != agent.body:
            edit.save_document(agent.document.path, with_body(agent.document.content, body))


async def delete_agent(ports: Ports, actor: Actor, agent_id: str) -> str:
    """Returns its playbook's id. What it wrote on deals stays."""
    async with editing_agent(ports, actor, agent_id) as (edit, agent):
        edit.delete_document(agent.document)
    return edit.record.id


def _check_settings(settings: Settings) -> None:
    if "name" in settings:
        text.required(str(settings["name"] or ""), "The name", "name")
    if settings.get("enabled", True) is None:
        raise Invalid("enabled must be true or false.", "enabled")
    if settings.get("order") not in (None, "first", "last"):
        raise Invalid("order is first or last.", "order")
