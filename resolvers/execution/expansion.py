"""Expands a query's fragments into a tree of fields, and refuses one that is too deep or too large."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import graphql as gql

from domain.common.errors import LimitExceeded
from domain.common.limits import Limits
from resolvers.execution.budget import weight

_INTROSPECTION_DEPTH = 20  # tools unwrap types further than any query of ours needs to go

# The nodes that select one field of a response, by their parent type and the field's key in the response.
_MergedFields = dict[tuple[Any, str], list[gql.FieldNode]]


@dataclass(frozen=True, slots=True)
class ObjectField:
    """Describes a selected field that returns an object or a list of objects."""

    name: str
    arguments: Mapping[str, gql.ValueNode]
    definition: gql.GraphQLField
    is_list: bool
    is_introspection: bool
    weight: int  # how many objects each of its objects counts as
    children: Sequence["ObjectField"]


class FragmentExpander:
    """Expands the operations of one document, within the limits.

    It runs before validation, to keep that cheap, so a type or a field that it meets may not exist.
    """

    def __init__(self, schema: gql.GraphQLSchema, document: gql.DocumentNode, limits: Limits) -> None:
        self._schema, self._limits = schema, limits
        self._fragments = {
            each.name.value: each
            for each in document.definitions
            if isinstance(each, gql.FragmentDefinitionNode)
        }
        self.selections = 0  # fields and fragments met so far
        self.objects = 0  # ObjectFields made so far
        self._comparisons = 0  # that validation will make between fields with the same key

    def expand(self, operation: gql.OperationDefinitionNode) -> Sequence[ObjectField]:
        """Returns the operation's root fields that return objects, each with those below it."""
        root = self._schema.get_root_type(operation.operation)
        return self._object_fields(self._merge(root, [operation.selection_set]), 1, self._limits.query_depth)

    def _object_fields(self, merged: _MergedFields, depth: int, most_depth: int) -> list[ObjectField]:
        if depth > most_depth:
            raise LimitExceeded(f"The query is over the limit of {most_depth} levels of depth.")
        found = []
        for (parent, _), nodes in merged.items():
            self._count_comparisons(nodes)
            selection_sets = [node.selection_set for node in nodes if node.selection_set]
            if not selection_sets:
                continue
            name = nodes[0].name.value
            has_fields = isinstance(parent, gql.GraphQLObjectType | gql.GraphQLInterfaceType)
            definition = self._schema.get_field(parent, name) if has_fields else None
            type_ = gql.get_named_type(definition.type) if definition else None
            is_introspection = type_ is not None and gql.is_introspection_type(type_)
            selected = self._merge(type_, selection_sets)
            children = self._object_fields(
                selected, depth + 1, _INTROSPECTION_DEPTH if is_introspection else most_depth
            )
            if definition:
                self.objects += 1
                found.append(
                    ObjectField(
                        name=name,
                        arguments={given.name.value: given.value for given in nodes[0].arguments or ()},
                        definition=definition,
                        is_list=gql.is_list_type(gql.get_nullable_type(definition.type)),
                        is_introspection=is_introspection,
                        weight=weight(len(selected)),
                        children=children,
                    )
                )
        return found

    def _merge(self, type_: Any, selection_sets: Sequence[gql.SelectionSetNode]) -> _MergedFields:
        merged: _MergedFields = {}
        spread: set[tuple[Any, str]] = set()
        for selection_set in selection_sets:
            for parent, node in self._fields(type_, selection_set, spread):
                key = (node.alias or node.name).value
                merged.setdefault((parent, key), []).append(node)
        return merged

    def _fields(
        self, type_: Any, selection_set: gql.SelectionSetNode, spread: set[tuple[Any, str]]
    ) -> Iterator[tuple[Any, gql.FieldNode]]:
        """Yields each field with its parent type, and enters each fragment that is not yet in `spread`.

        It ignores @skip and @include, because the limits must hold whatever the variables say.
        """
        for node in selection_set.selections:
            self._count_selection()
            if isinstance(node, gql.FieldNode):
                yield type_, node
            elif isinstance(node, gql.InlineFragmentNode):
                yield from self._fields(self._type_within(node, type_), node.selection_set, spread)
            elif isinstance(node, gql.FragmentSpreadNode) and (type_, node.name.value) not in spread:
                spread.add((type_, node.name.value))
                if named := self._fragments.get(node.name.value):
                    yield from self._fields(self._type_within(named, type_), named.selection_set, spread)

    def _type_within(self, fragment: gql.InlineFragmentNode | gql.FragmentDefinitionNode, outer: Any) -> Any:
        """Returns the parent type of a fragment's fields. Its condition can only narrow an abstract type."""
        if isinstance(outer, gql.GraphQLObjectType) or not fragment.type_condition:
            return outer
        return self._schema.get_type(fragment.type_condition.name.value) or outer

    def _count_selection(self) -> None:
        self.selections += 1
        most = self._limits.query_tokens
        if self.selections > most:
            raise LimitExceeded(
                f"With its fragments expanded, the query is over the limit of {most:,} tokens."
            )

    def _count_comparisons(self, nodes: Sequence[gql.FieldNode]) -> None:
        self._comparisons += math.comb(len(nodes), 2)
        if self._comparisons > 2 * self._limits.query_tokens:
            raise LimitExceeded(f"The query repeats fields such as `{nodes[0].name.value}` too often.")
