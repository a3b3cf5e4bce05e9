"""Parses and validates queries, and caches the results with their plans."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import graphql as gql
from strawberry.schema.schema import validate_document

from domain.common.caches import SizedCache, bytes_held
from domain.common.errors import Invalid, LimitExceeded
from domain.common.limits import MB, Limits
from domain.common.text import check_storable
from resolvers.execution.expansion import FragmentExpander, ObjectField
from resolvers.execution.plans import Plans
from resolvers.schema import graphql_schema

_CACHED_CHARACTERS = 20_000  # a longer query holds its values inline, and is seldom sent twice
_MOST_VARIANTS = 16
_MOST_ERRORS = 20
# Plans grow with the expanded query, which fragments can make a hundred times larger than its text.
_PLAN_BYTES_A_SELECTION = 1_000
_PLAN_BYTES_AN_OBJECT = 3_000  # more, for the class of its rows
_BYTES_AN_OBJECT_FIELD = 500

_cache: SizedCache["ParsedQuery"] = SizedCache(32 * MB)


class Rejected(Exception):
    """The request was refused with these errors, and never ran."""

    def __init__(self, errors: Sequence[gql.GraphQLError]) -> None:
        self.errors = errors


@dataclass(frozen=True, slots=True, eq=False)
class ParsedQuery:
    """Holds a valid operation, and what can be known of it without its variables."""

    query: str
    document: gql.DocumentNode
    operation: gql.OperationDefinitionNode
    object_fields: Sequence[ObjectField]
    boolean_variables: Sequence[str]  # which @skip and @include could read
    message_variables: Sequence[str]  # which shape a subscription's messages
    cache_key: Hashable
    parsed_bytes: int
    plan_bytes: int  # at most, for each variant
    _variants: dict[tuple[Any, ...], Plans] = field(default_factory=dict)

    def plans(self, variables: Mapping[str, Any]) -> Plans:
        """Returns the plans for these variables, which the executor fills in as it goes.

        @skip and @include change what is selected, so each setting of the Boolean variables has its own.
        """
        variant = tuple(variables.get(name) for name in self.boolean_variables)
        if variant not in self._variants:
            if len(self._variants) >= _MOST_VARIANTS:
                self._variants.clear()
            self._variants[variant] = {}
            self.cache()
        return self._variants[variant]

    def cache(self) -> None:
        """Puts the query in the cache, or tells the cache its new size."""
        if len(self.query) <= _CACHED_CHARACTERS:
            _cache.put(self.cache_key, self, self.parsed_bytes + len(self._variants) * self.plan_bytes)


def prepare(query: str, operation_name: str | None, limits: Limits) -> ParsedQuery:
    """Returns the query parsed and validated, or raises why it cannot run."""
    if len(query) > limits.query_characters:
        raise LimitExceeded(
            f"The query is over the limit of {limits.query_characters:,} characters. Send long values as variables."
        )
    key = query, operation_name, limits
    parsed = _cache.get(key)
    if parsed is None:
        parsed = _parse_and_validate(query, operation_name, limits, key)
        parsed.cache()
    return parsed


def _parse_and_validate(query: str, operation_name: str | None, limits: Limits, key: Hashable) -> ParsedQuery:
    document = _parse(query, limits.query_tokens)
    operations = [each for each in document.definitions if isinstance(each, gql.OperationDefinitionNode)]
    expander = FragmentExpander(graphql_schema, document, limits)
    try:
        expanded = {id(operation): expander.expand(operation) for operation in operations}
    except RecursionError:
        raise LimitExceeded("The query's fragments are nested too deeply.") from None
    _validate(document)
    operation = gql.get_operation_ast(document, operation_name)
    if operation is None:
        raise Invalid("operationName must name one of the query's operations.")
    if operation.operation is not gql.OperationType.MUTATION:  # which reports bad text among its userErrors
        _check_literals(document)
    return ParsedQuery(
        query=query,
        document=document,
        operation=operation,
        object_fields=expanded[id(operation)],
        boolean_variables=_boolean_variables(operation),
        message_variables=_message_variables(document, operation),
        cache_key=key,
        parsed_bytes=bytes_held(document) + expander.objects * _BYTES_AN_OBJECT_FIELD,
        plan_bytes=expander.selections * _PLAN_BYTES_A_SELECTION + expander.objects * _PLAN_BYTES_AN_OBJECT,
    )


def _parse(query: str, most_tokens: int) -> gql.DocumentNode:
    try:
        return gql.parse(query, max_lexical_tokens=most_tokens, max_comments=most_tokens)
    except gql.GraphQLSyntaxError as error:
        if error.description.startswith("Document contains more than"):
            raise LimitExceeded(f"The query is over the limit of {most_tokens:,} tokens.") from None
        raise Rejected([error]) from None


def _validate(document: gql.DocumentNode) -> None:
    # A fragment that no operation uses was not held to the limits, so it must not reach the costly rules.
    errors = gql.validate(graphql_schema, document, [gql.NoUnusedFragmentsRule, gql.UniqueFragmentNamesRule])
    if not errors:
        errors = validate_document(graphql_schema, document, gql.specified_rules)
    if errors:
        raise Rejected(errors[:_MOST_ERRORS])


def _check_literals(document: gql.DocumentNode) -> None:
    """Refuses a query whose text holds a string that no database could be asked for."""
    token = document.loc.start_token if document.loc else None
    while token:
        check_storable(token.value or "")
        token = token.next


def _boolean_variables(operation: gql.OperationDefinitionNode) -> list[str]:
    return [
        definition.variable.name.value
        for definition in operation.variable_definitions or ()
        if gql.print_ast(definition.type) in ("Boolean", "Boolean!")
    ]


class _VariableCollector(gql.Visitor):
    def __init__(self) -> None:
        super().__init__()
        self.names: set[str] = set()

    def enter_variable(self, node: gql.VariableNode, *_: Any) -> None:
        self.names.add(node.name.value)


def _message_variables(document: gql.DocumentNode, operation: gql.OperationDefinitionNode) -> list[str]:
    """Lists a subscription's variables, apart from those that only its root field's arguments read."""
    if operation.operation is not gql.OperationType.SUBSCRIPTION:
        return []
    collector = _VariableCollector()
    for selection in operation.selection_set.selections:
        if not isinstance(selection, gql.FieldNode):
            gql.visit(selection, collector)
        elif selection.selection_set:
            gql.visit(selection.selection_set, collector)
    for definition in document.definitions:
        if isinstance(definition, gql.FragmentDefinitionNode):
            gql.visit(definition, collector)
    return sorted(collector.names)
