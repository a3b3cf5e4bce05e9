"""What a query selects below a field, so that no more is read than it shows, and in fewer statements."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

import graphql as gql

from domain.common.caches import SizedCache
from domain.common.limits import MB
from persistence.queries.deals.deal_parts import WantedParts
from resolvers.core.context import Info

T = TypeVar("T")
Fragments = Mapping[str, gql.FragmentDefinitionNode]

USUAL_TASKS = 50

# What each of DealField's fields reads of its record. One that is not listed gets the whole record.
_NEEDS = {
    **{name: (name,) for name in ("value", "text", "signal", "reason", "evidence", "pinned", "revision")},
    **dict.fromkeys(("__typename", "id", "key", "definition", "history", "proposal"), ()),
    **dict.fromkeys(("assessment", "linkedDocument"), ()),
    "updatedAt": ("updated_at",),
    "updatedBy": ("writer",),
    "stale": ("evidence",),
}


def _remembered(work: Callable[[list[gql.FieldNode], Fragments], T]) -> Callable[[Info], T]:
    """Caches a function of a field's selection, by the query's text and the field's places in it.

    The nodes themselves are not in the key, or the cache would keep whole parsed queries alive.
    """
    cache: SizedCache[tuple[T]] = SizedCache(4 * MB)

    def look(info: Info) -> T:
        raw = info._raw_info
        places = [node.loc for node in raw.field_nodes if node.loc]
        key = places[0].source.body, *[place.start for place in places]
        found = cache.get(key)
        if found is None:
            found = (work(raw.field_nodes, raw.fragments),)  # in a tuple, since the result may be None
            cache.put(key, found)
        return found[0]

    return look


def _below(nodes: Iterable[gql.FieldNode], fragments: Fragments) -> Iterator[gql.FieldNode]:
    """Yields the fields selected directly below the nodes, whatever @skip and @include say."""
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
    """Lists the attributes of a field value that the selection reads, or none if it needs the whole record."""
    asked = {node.name.value for node in _below(nodes, fragments)}
    if not nodes or not asked <= _NEEDS.keys():
        return ()
    return tuple(sorted({"deal_id", "key", *(attribute for name in asked for attribute in _NEEDS[name])}))


def _parts_of_deal(nodes: list[gql.FieldNode], fragments: Fragments) -> WantedParts | None:
    """Says what to read along with a deal. A part with unusual arguments is loaded when its turn comes."""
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
