"""Parsing and validating a query, once for each text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import graphql as gql
from strawberry.schema.schema import validate_document

from domain.common.errors import Invalid, LimitExceeded
from domain.common.limits import Limits
from domain.common.text import check_storable
from resolvers.execution.cost import Branch, FragmentExpander
from resolvers.execution.executor import Plans
from resolvers.schema import graphql_schema

_CACHED_CHARACTERS = 20_000
_MOST_VARIANTS = 16
_MOST_ERRORS = 20


class Rejected(Exception):
    """The request never ran."""

    def __init__(self, errors: Sequence[gql.GraphQLError]) -> None:
        self.errors = errors


@dataclass(frozen=True, slots=True, eq=False)
class ParsedQuery:
    query: str
    document: gql.DocumentNode
    operation: gql.OperationDefinitionNode
    branches: Sequence[Branch]
    switches: Sequence[str]  # the variables that @skip and @include could read
    message_variables: Sequence[str]  # of a subscription: those that shape its messages
    _plans: dict[tuple[Any, ...], Plans] = field(default_factory=dict)

    def plans(self, variables: Mapping[str, Any]) -> Plans:
        variant = tuple(variables.get(name) for name in self.switches)
        if variant not in self._plans and len(self._plans) >= _MOST_VARIANTS:
            self._plans.clear()
        return self._plans.setdefault(variant, {})


def prepare(query: str, operation_name: str | None, limits: Limits) -> ParsedQuery:
    if len(query) > limits.query_characters:
        raise LimitExceeded(
            f"The query is over the limit of {limits.query_characters:,} characters. Send long values as variables."
        )
    return (_cached if len(query) <= _CACHED_CHARACTERS else _prepare)(query, operation_name, limits)


def _prepare(query: str, operation_name: str | None, limits: Limits) -> ParsedQuery:
    document = _parse(query, limits.query_tokens)
    operations = [each for each in document.definitions if isinstance(each, gql.OperationDefinitionNode)]
    try:
        survey = FragmentExpander(graphql_schema, document, limits)
        branches = {id(operation): survey.branches(operation) for operation in operations}
    except RecursionError:
        raise LimitExceeded("The query's fragments are nested too deeply.") from None
    # Fragments that no operation uses were not surveyed, so they must not reach the costly rules.
    errors = gql.validate(graphql_schema, document, [gql.NoUnusedFragmentsRule, gql.UniqueFragmentNamesRule])
    if errors := errors or validate_document(graphql_schema, document, gql.specified_rules):
        raise Rejected(errors[:_MOST_ERRORS])
    operation = gql.get_operation_ast(document, operation_name)
    if operation is None:
        raise Invalid("operationName must name one of the query's operations.")
    switches = [
        definition.variable.name.value
        for definition in operation.variable_definitions or ()
        if gql.print_ast(definition.type) in ("Boolean", "Boolean!")
    ]
    if operation.operation is not gql.OperationType.MUTATION:  # which reports it among its userErrors
        token = document.loc and document.loc.start_token
        while token := token and token.next:
            check_storable(token.value or "")
    return ParsedQuery(
        query, document, operation, branches[id(operation)], switches, _message_variables(document, operation)
    )


def _message_variables(document: gql.DocumentNode, operation: gql.OperationDefinitionNode) -> list[str]:
    """All but those that only a root field's arguments read."""
    names = set()

    class Collector(gql.Visitor):
        def enter_variable(self, node: gql.VariableNode, *_: Any) -> None:
            names.add(node.name.value)

    if operation.operation is gql.OperationType.SUBSCRIPTION:
        for node in (*operation.selection_set.selections, *document.definitions):
            inner = node.selection_set if isinstance(node, gql.FieldNode) else node
            if inner and not isinstance(inner, gql.OperationDefinitionNode):
                gql.visit(inner, Collector())
    return sorted(names)


_cached = lru_cache(maxsize=256)(_prepare)


def _parse(query: str, most_tokens: int) -> gql.DocumentNode:
    try:
        return gql.parse(query, max_lexical_tokens=most_tokens, max_comments=most_tokens)
    except gql.GraphQLSyntaxError as error:
        if error.description.startswith("Document contains more than"):
            raise LimitExceeded(f"The query is over the limit of {most_tokens:,} tokens.") from None
        raise Rejected([error]) from None
