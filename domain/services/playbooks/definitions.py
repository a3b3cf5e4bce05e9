"""Editing a playbook's field definitions."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from domain.common.errors import Conflict, Invalid, found
from domain.playbooks import options
from domain.playbooks.authoring import check_unchanged
from domain.playbooks.fields import FieldDefinition
from domain.services.playbooks.editing import PlaybookEdit, editing
from domain.services.ports import Ports
from domain.workspaces.users import Actor


async def create_field(ports: Ports, actor: Actor, field: FieldDefinition) -> FieldDefinition:
    async with editing(ports, actor, field.playbook_id) as edit:
        if other := edit.fields.get(field.key.strip()):
            advice = " It is archived: restore it." if other.archived else ""
            raise Conflict(f"The playbook has a field {other.key} already.{advice}", "key")
        _check_agent(edit, field.assigned_owner_id, "owner_id")
        return edit.save_field(replace(field, display_order=_last_display_order(edit)))


async def update_field(
    ports: Ports,
    actor: Actor,
    playbook_id: str,
    field_key: str,
    changes: Mapping[str, Any],
    replacements: Mapping[str, str],
    expected_revision: int | None,
) -> FieldDefinition:
    """Changes a field's definition.

    `changes` holds attributes of the definition, and `replacements` what removed options become.
    """
    async with _editing_field(ports, actor, playbook_id, field_key) as (edit, before):
        check_unchanged(f"The field {before.label}", before.revision, expected_revision)
        after, edit.replacements[field_key] = options.revised(before, changes, replacements)
        renamed = options.renames(before, edit.replacements[field_key])
        saved = edit.save_field(after)
        edit.edit_script(lambda script: options.renamed_in_script(script, field_key, renamed))
        return saved


async def assign_field_owner(
    ports: Ports, actor: Actor, playbook_id: str, field_key: str, agent_id: str | None
) -> FieldDefinition:
    async with _editing_field(ports, actor, playbook_id, field_key) as (edit, field):
        _check_agent(edit, agent_id, "agent_id")
        return edit.save_field(replace(field, assigned_owner_id=agent_id))


async def set_archived(
    ports: Ports, actor: Actor, playbook_id: str, field_key: str, archived: bool
) -> FieldDefinition:
    async with _editing_field(ports, actor, playbook_id, field_key) as (edit, field):
        if field.archived == archived:
            return field
        return edit.save_field(replace(field, archived=archived, display_order=_last_display_order(edit)))


async def reorder_fields(ports: Ports, actor: Actor, playbook_id: str, keys: Sequence[str]) -> None:
    """Puts the given fields in this order.

    They swap places among themselves, so that one owner's can be sorted alone.
    """
    async with editing(ports, actor, playbook_id) as edit:
        chosen = set(keys)
        if len(chosen) < len(keys):
            raise Invalid("A field is listed twice.", "keys")
        given = iter([found(edit.base.fields.get(key), f"field as {key!r:.80}", "keys") for key in keys])
        for order, (key, field) in enumerate(edit.base.fields.items()):
            edit.save_field(replace(next(given) if key in chosen else field, display_order=order))


@asynccontextmanager
async def _editing_field(
    ports: Ports, actor: Actor, playbook_id: str, key: str
) -> AsyncIterator[tuple[PlaybookEdit, FieldDefinition]]:
    async with editing(ports, actor, playbook_id) as edit:
        yield edit, found(edit.fields.get(key), "field", "field_key")


def _check_agent(edit: PlaybookEdit, agent_id: str | None, name: str) -> None:
    if agent_id is not None:
        found(edit.base.agents.get(agent_id), "agent in this playbook", name)


def _last_display_order(edit: PlaybookEdit) -> int:
    return max((field.display_order + 1 for field in edit.base.fields.values()), default=0)
