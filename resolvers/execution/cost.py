"""Estimates how many objects a query could return, and refuses it before it runs if that is too many."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import graphql as gql

from domain.common.errors import LimitExceeded
from domain.common.limits import Limits
from domain.workspaces.config import Config
from resolvers.core.connections import check_page_size
from resolvers.execution.expansion import ObjectField
from resolvers.schema import graphql_schema

_USUAL_LIST_LENGTH = 20
_INTROSPECTION_LIST_LENGTH = 2  # a type's arguments, interfaces and the like are mostly empty


def check_cost(
    root_fields: Sequence[ObjectField], variables: Mapping[str, Any], config: Config, limits: Limits
) -> None:
    """Raises LimitExceeded if a page is too large, or the whole response could hold too many objects."""
    estimator = _CostEstimator(variables, config, limits)
    total = sum(estimator.objects(field, None) for field in root_fields)
    if total > limits.query_objects:
        raise LimitExceeded(
            f"The query could return {total:,} objects, over the limit of {limits.query_objects:,}. "
            "Ask for smaller pages or fewer lists."
        )


@dataclass(slots=True)
class _CostEstimator:
    variables: Mapping[str, Any]
    config: Config
    limits: Limits

    def objects(self, field: ObjectField, page_size: int | None) -> int:
        """Counts the field's objects and all below them. `page_size` is its parent's `first`, if it has one."""
        first = self._argument(field, "first") if "first" in field.definition.args else None
        if first is not None:
            check_page_size(first, self.limits)
        for_each = field.weight
        for child in field.children:
            for_each += self.objects(child, first)
        return for_each * self._list_length(field, first, page_size) if field.is_list else for_each

    def _list_length(self, field: ObjectField, first: int | None, page_size: int | None) -> int:
        if first is not None:
            return first
        if page_size is not None and field.name in ("nodes", "edges"):
            return page_size
        if field.is_introspection:
            return len(graphql_schema.type_map) if field.name == "types" else _INTROSPECTION_LIST_LENGTH
        if field.name == "fields":
            defined = max(len(playbook.fields) for playbook in self.config.playbooks.values())
            keys = self._argument(field, "keys")
            return min(defined, len(keys)) if isinstance(keys, list) else defined
        return _USUAL_LIST_LENGTH

    def _argument(self, field: ObjectField, name: str) -> Any:
        """Returns an argument's value from the query, the variables or its default, or else None."""
        given = field.arguments.get(name)
        if isinstance(given, gql.VariableNode):
            if given.name.value in self.variables:
                return self.variables[given.name.value]
        elif given:
            return gql.value_from_ast_untyped(given)
        declared = field.definition.args.get(name)
        return declared.default_value if declared and declared.default_value is not gql.Undefined else None
