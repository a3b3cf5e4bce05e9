"""What a query selects below a field, so that no more is read than it shows, and in fewer statements."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import TypeVar

import graphql as gql

from persistence.queries.deals.deal_parts import WantedParts
from resolvers.core.context import Info

T = TypeVar("T")
Fragments = Mapping[str, gql.FragmentDefinitionNode]

USUAL_TASKS = 50

# What each of DealField's fields reads of its record. One that is not listed gets the whole record.
_NEEDS = {
    **{name: (name,) for name in ("value", "text", "signal", "reason", "evidence", "pinned")},
    **dict.fromkeys(("__typename", "id", "key", "definition", "history", "proposal"), ()),
    **dict.fromkeys(("assessment", "linkedDocument"), ()),
    "updatedAt": ("updated_at",),
    "updatedBy": ("writer",),
    "stale": ("evidence",),
}


@dataclass(frozen=True, slots=True)
class _Selection:
    """Known by its nodes' identities, since comparing them would walk the query."""

    ids: tuple[int, ...]
    nodes: list[gql.FieldNode] = field(compare=False)
    fragments: Fragments = field(compare=False)


def _remembered(work: Callable[[list[gql.FieldNode], Fragments], T]) -> Callable[[Info], T]:
    @lru_cache(maxsize=64)
    def once(selection: _Selection) -> T:
        return work(selection.nodes, selection.fragments)

    def look(info: Info) -> T:
        raw = info._raw_info
        return once(_Selection(tuple(map(id, raw.field_nodes)), raw.field_nodes, raw.fragments))

    return look


def _below(nodes: Iterable[gql.FieldNode], fragments: Fragments) -> Iterator[gql.FieldNode]:
    """Skipped ones too."""
    unseen, waiting = dict(fragments), [node.selection_set for node in nodes]
    while waiting:
        selected = waiting.pop()
        for node in selected.selections if selected else ():
            if isinstance(node, gql.FieldNode):
                yield node
            elif isinstance(node, gql.InlineFragmentNode):
                waiting.append(node.selection_set)
            elif isinstance(node, gql.FragmentSpreadNode) and node.name.value in unseen:
                waiting.append(unseen.pop(node.name.value).selection_set)


def _value_attributes(nodes: list[gql.FieldNode], fragments: Fragments) -> tuple[str, ...]:
    """Empty if the whole record is needed."""
    asked = {node.name.value for node in _below(nodes, fragments)}
    if not nodes or not asked <= _NEEDS.keys():
        return ()
    return tuple(sorted({"deal_id", "key", *chain.from_iterable(map(_NEEDS.__getitem__, asked))}))


def _parts_of_deal(nodes: list[gql.FieldNode], fragments: Fragments) -> WantedParts | None:
    """Only for the usual arguments. What is asked for in another way is loaded when its turn comes."""
    fields, recommendations, tasks = [], False, 0
    for node in _below(nodes, fragments):
        match node.name.value, [(each.name.value, each.value) for each in node.arguments or ()]:
            case "fields", []:
                fields.append(node)
            case "recommendations", []:
                recommendations = True
            case "tasks", []:
                tasks = USUAL_TASKS + 1
            case "tasks", [("first", gql.IntValueNode(value=first))]:
                tasks = max(tasks, min(int(first), USUAL_TASKS) + 1)
    wanted = WantedParts(_value_attributes(fields, fragments), recommendations, tasks)
    return wanted if any(wanted) else None


value_attributes = _remembered(_value_attributes)
parts_of_deal = _remembered(_parts_of_deal)
