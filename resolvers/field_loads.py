"""Loading deals' fields. A board asks for hundreds, so only the columns that it shows are read."""

from collections.abc import Awaitable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import cast

from graphql import FieldNode, FragmentSpreadNode, InlineFragmentNode, SelectionSetNode

from domain.deals import FieldValue
from persistence.records import find, find_parts
from resolvers.catalog import catalog
from resolvers.context import Context, Info
from resolvers.definitions import FieldDefinition
from resolvers.playbooks import Playbook
from resolvers.values import DealField

_KEY = ("deal_id", "key")
# What each of DealField's fields reads of its record. One that is not listed gets the whole record.
_NEEDS = {
    **{name: (name,) for name in ("value", "text", "signal", "reason", "evidence", "pinned")},
    **dict.fromkeys(("__typename", "id", "key", "definition", "history", "proposal"), ()),
    "updatedAt": ("updated_at",),
    "updatedBy": ("writer",),
    "stale": ("evidence",),
}


def definitions_of(playbook: Playbook, keys: Sequence[str] | None) -> list[FieldDefinition]:
    known = playbook.definitions
    return playbook.fields if keys is None else [known[key] for key in dict.fromkeys(keys) if key in known]


def load_fields(
    context: Context, deal_id: str, playbook_id: str, keys: list[str] | None, selection: Info | None = None
) -> Awaitable[list[DealField]]:
    """With `selection`, the fields are good for nothing but what it selects of them."""
    nodes = selection and tuple(map(id, selection._raw_info.field_nodes))
    name = DealField, context.config, nodes, keys if keys is None else tuple(keys)
    loading = context.shared(name, (deal_id, playbook_id), partial(_load, context, keys, selection))
    return cast("Awaitable[list[DealField]]", loading)


async def _load(
    context: Context, keys: list[str] | None, selection: Info | None, deals: list[tuple[str, str]]
) -> dict[tuple[str, str], list[DealField]]:
    playbooks = catalog(context).playbooks
    wanted = {id: definitions_of(playbooks[id], keys) for id in {playbook_id for _, playbook_id in deals}}
    where: dict[str, str | list[str]] = {
        "deal_id": [id for id, _ in deals] if len(deals) > 1 else deals[0][0]
    }
    if keys is not None:
        where["key"] = list({definition.key for definition in chain(*wanted.values())})
    rows, workspace_id = context.backend.store.database.rows, context.actor.workspace_id
    if attributes := selection and _attributes(selection):
        found = await find_parts(rows, workspace_id, FieldValue, attributes, **where)
    else:
        found = await find(rows, workspace_id, FieldValue, **where)
    stored: dict[str, dict[str, FieldValue]] = {id: {} for id, _ in deals}
    for value in found:
        stored[value.deal_id][value.key] = value
    return {
        (id, playbook_id): [
            DealField(record=values.get(each.key) or FieldValue(id, each.key), definition=each)
            for each in wanted[playbook_id]
        ]
        for (id, playbook_id) in deals
        for values in [stored[id]]
    }


def _attributes(info: Info) -> set[str] | None:
    unseen = dict(info._raw_info.fragments)

    def names(selected: SelectionSetNode | None) -> Iterator[str]:
        for node in selected.selections if selected else ():
            if isinstance(node, FieldNode):
                yield node.name.value
            elif isinstance(node, InlineFragmentNode):
                yield from names(node.selection_set)
            elif isinstance(node, FragmentSpreadNode) and node.name.value in unseen:
                yield from names(unseen.pop(node.name.value).selection_set)

    asked = {name for node in info._raw_info.field_nodes for name in names(node.selection_set)}
    return set(chain(_KEY, *map(_NEEDS.__getitem__, asked))) if asked <= _NEEDS.keys() else None
