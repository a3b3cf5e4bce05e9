"""How deep a query goes and how many objects it could return, known before anything runs."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import graphql as gql

from domain.common.errors import LimitExceeded
from domain.common.limits import Limits
from domain.workspaces.config import Config
from resolvers.core.connections import check_page_size
from resolvers.execution.budget import weight

_USUAL_LIST = 20
_SCHEMA_LIST = 2  # a type's arguments, interfaces and the like are mostly empty
_SCHEMA_DEPTH = 20  # tools unwrap types further than any query of ours needs to go


@dataclass(frozen=True, slots=True)
class Branch:
    """A selected field that returns objects."""

    name: str
    arguments: Mapping[str, gql.ValueNode]
    field: gql.GraphQLField
    length: int | None  # if it is a list: what it counts as, unless it has a rule of its own
    weight: int
    branches: Sequence["Branch"]


class FragmentExpander:
    """Expands a document's fragments, within the limits. It runs before validation, to keep that cheap."""

    def __init__(self, schema: gql.GraphQLSchema, document: gql.DocumentNode, limits: Limits) -> None:
        self._schema, self._limits = schema, limits
        self._fragments = {
            each.name.value: each
            for each in document.definitions
            if isinstance(each, gql.FragmentDefinitionNode)
        }
        self._selections = self._pairs = 0

    def branches(self, operation: gql.OperationDefinitionNode) -> Sequence[Branch]:
        root = self._schema.get_root_type(operation.operation)
        return self._below([(root, operation.selection_set)], 1, self._limits.query_depth)[1]

    def _below(
        self, sets: list[tuple[Any, gql.SelectionSetNode]], depth: int, deepest: int
    ) -> tuple[int, list[Branch]]:
        if depth > deepest:
            raise LimitExceeded(f"The query is over the limit of {deepest} levels of depth.")
        merged: dict[tuple[Any, str], list[gql.FieldNode]] = {}
        seen: set[tuple[Any, str]] = set()
        for type_, selection_set in sets:
            for parent, node in self._fields(type_, selection_set, seen):
                merged.setdefault((parent, (node.alias or node.name).value), []).append(node)
        branches = []
        for (parent, _), nodes in merged.items():
            name = nodes[0].name.value
            self._pairs += math.comb(len(nodes), 2)  # validation compares each with each
            if self._pairs > 2 * self._limits.query_tokens:
                raise LimitExceeded(f"The query repeats fields such as `{name}` too often.")
            known = isinstance(parent, gql.GraphQLObjectType | gql.GraphQLInterfaceType)
            field = self._schema.get_field(parent, name) if known else None
            type_ = gql.get_named_type(field.type) if field else None
            if below := [(type_, node.selection_set) for node in nodes if node.selection_set]:
                of_schema = type_ is not None and gql.is_introspection_type(type_)
                width, further = self._below(below, depth + 1, _SCHEMA_DEPTH if of_schema else deepest)
                if field:
                    arguments = {given.name.value: given.value for given in nodes[0].arguments or ()}
                    length = self._length(name, field, of_schema)
                    branches.append(Branch(name, arguments, field, length, weight(width), further))
        return len(merged), branches

    def _fields(
        self, type_: Any, selection_set: gql.SelectionSetNode, seen: set[tuple[Any, str]]
    ) -> Iterator[tuple[Any, gql.FieldNode]]:
        """Skipped ones too: the limits hold whatever the variables say."""
        for node in selection_set.selections:
            self._selections += 1
            if self._selections > self._limits.query_tokens:
                most = self._limits.query_tokens
                raise LimitExceeded(
                    f"With its fragments expanded, the query is over the limit of {most:,} tokens."
                )
            fragment: Any = node
            if isinstance(node, gql.FieldNode):
                yield type_, node
                continue
            if isinstance(node, gql.FragmentSpreadNode):
                fragment = None if (type_, node.name.value) in seen else self._fragments.get(node.name.value)
                seen.add((type_, node.name.value))
            if fragment:
                condition = fragment.type_condition and self._schema.get_type(
                    fragment.type_condition.name.value
                )
                narrows = condition and not isinstance(type_, gql.GraphQLObjectType)
                yield from self._fields(condition if narrows else type_, fragment.selection_set, seen)

    def _length(self, name: str, field: gql.GraphQLField, of_schema: bool) -> int | None:
        if not isinstance(gql.get_nullable_type(field.type), gql.GraphQLList):
            return None
        if of_schema:
            return len(self._schema.type_map) if name == "types" else _SCHEMA_LIST
        return _USUAL_LIST


def check_cost(
    branches: Sequence[Branch], variables: Mapping[str, Any], config: Config, limits: Limits
) -> None:
    def given(branch: Branch, name: str) -> Any:
        node, argument = branch.arguments.get(name), branch.field.args.get(name)
        if isinstance(node, gql.VariableNode):
            if node.name.value in variables:
                return variables[node.name.value]
        elif node:
            return gql.value_from_ast_untyped(node)
        return argument.default_value if argument and argument.default_value is not gql.Undefined else None

    def count(branch: Branch, page: int | None) -> int:
        length, first = branch.length, given(branch, "first") if "first" in branch.field.args else None
        if first is not None:
            check_page_size(first, limits)
        if length is None:
            length = 1
        elif first is not None:
            length = first
        elif page is not None and branch.name in ("nodes", "edges"):
            length = page
        elif branch.name == "fields" and length == _USUAL_LIST:
            keys = given(branch, "keys")
            length = max(len(playbook.fields) for playbook in config.playbooks.values())
            length = min(length, len(keys)) if isinstance(keys, list) else length
        each = branch.weight
        for below in branch.branches:
            each += count(below, first)
        return length * each

    total = sum(count(branch, None) for branch in branches)
    if total > limits.query_objects:
        raise LimitExceeded(
            f"The query could return {total:,} objects, over the limit of {limits.query_objects:,}. "
            "Ask for smaller pages or fewer lists."
        )
