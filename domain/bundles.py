"""A playbook as files: a template, or a folder that `playbook pull` wrote."""

from collections.abc import Mapping
from dataclasses import dataclass

from domain.fields import FieldDefinition, Layout


@dataclass(frozen=True, slots=True)
class Bundle:
    """Files know no ids: a field's `id` and `playbook_id` are empty, and `owners` names agents by file."""

    documents: Mapping[str, str]  # content by path
    fields: tuple[FieldDefinition, ...]
    owners: Mapping[str, str]  # agent's file name by field key
    layout: Layout
