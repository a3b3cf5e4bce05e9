"""Editing a playbook's documents, agents and fields."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace

from domain import access, text
from domain.authoring import check_revision
from domain.documents import Document
from domain.errors import Invalid, found
from domain.fields import FieldDefinition
from domain.frontmatter import patch_header
from domain.people import Actor
from domain.playbooks import Agent
from domain.services.editing import PlaybookEdit, editing
from domain.services.ports import Ports


@asynccontextmanager
async def editing_agent(
    ports: Ports, actor: Actor, agent_id: str
) -> AsyncIterator[tuple[PlaybookEdit, Agent]]:
    playbooks = (await ports.store.config(actor.workspace_id)).playbooks.values()
    home = next((p for p in playbooks if agent_id in p.agents and access.reads_playbook(actor, p)), None)
    async with editing(ports, actor, found(home, "agent", "agent_id").id) as edit:
        yield edit, found(edit.playbook.agents.get(agent_id), "agent", "agent_id")


async def write_document(
    ports: Ports, actor: Actor, playbook_id: str, path: str, content: str, expected_revision: int | None
) -> Document:
    async with editing(ports, actor, playbook_id) as edit:
        check_revision(edit.documents.get(path), expected_revision)
        return edit.save_document(path, content)


async def update_agent_header(
    ports: Ports, actor: Actor, agent_id: str, changes: Mapping[str, str | bool | None]
) -> Document:
    """None removes a key."""
    async with editing_agent(ports, actor, agent_id) as (edit, agent):
        if "name" in changes:
            text.required(str(changes["name"] or ""), "The name", "name")
        if changes.get("enabled", True) is None:
            raise Invalid("enabled must be true or false.", "enabled")
        content = patch_header(agent.document.content, changes)
        unchanged = content == agent.document.content
        return agent.document if unchanged else edit.save_document(agent.document.path, content)


async def assign_field_owner(
    ports: Ports, actor: Actor, playbook_id: str, field_key: str, agent_id: str | None
) -> FieldDefinition:
    async with editing(ports, actor, playbook_id) as edit:
        field = found(edit.fields.get(field_key), "field", "field_key")
        if agent_id is not None:
            found(edit.playbook.agents.get(agent_id), "agent in this playbook", "agent_id")
        return edit.save_field(replace(field, assigned_owner_id=agent_id))
