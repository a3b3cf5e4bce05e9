"""What can be known of a selection before it runs."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

import graphql as gql
import msgspec
from graphql.execution.collect_fields import FieldDetailsList
from graphql.execution.executor import Executor
from strawberry.types.field import StrawberryField

DEFINITION = "strawberry-definition"


class Unusual(Exception):
    """Leave it to the stock executor."""


@dataclass(slots=True, eq=False)
class FieldPlan:
    nodes: list[gql.FieldNode]
    parent: gql.GraphQLObjectType
    field: gql.GraphQLField
    declared: StrawberryField | None
    read: Callable[[Any], Any] | None  # for a plain attribute
    selection: "ObjectPlan | None"  # None for a leaf
    waits: bool  # a resolver runs here or below


@dataclass(slots=True, eq=False)
class ObjectPlan:
    fields: list[FieldPlan]
    waiting: list[FieldPlan]
    python_type: type  # that every source must have
    row: type[msgspec.Struct]  # encodes as the JSON object, and is several times cheaper than a dict
    key_bytes: int


def plan_field(
    executor: Executor[Any], parent: gql.GraphQLObjectType, details: FieldDetailsList
) -> FieldPlan:
    nodes = [detail.node for detail in details]
    field = executor.schema.get_field(parent, nodes[0].name.value)
    if field is gql.TypeNameMetaFieldDef:
        return FieldPlan(nodes, parent, field, None, lambda _: parent.name, None, False)
    declared = field.extensions.get(DEFINITION) if field else None
    if field is None or declared is None or declared.extensions:  # introspection, or a permission class
        raise Unusual
    type_ = gql.get_named_type(field.type)
    selection = None if gql.is_leaf_type(type_) else _plan_object(executor, type_, details)
    read = (
        declared.metadata.get("read") or attrgetter(declared.python_name) if declared.is_basic_field else None
    )
    waits = read is None or bool(selection and selection.waiting)
    return FieldPlan(nodes, parent, field, declared, read, selection, waits)


def _plan_object(
    executor: Executor[Any], type_: gql.GraphQLNamedType, details: FieldDetailsList
) -> ObjectPlan:
    if not isinstance(type_, gql.GraphQLObjectType) or type_.extensions[DEFINITION].is_type_of:
        raise Unusual
    selected = executor.collect_subfields(type_, details).grouped_field_set
    fields = [plan_field(executor, type_, each) for each in selected.values()]
    keys = {f"field_{index}": key for index, key in enumerate(selected)}
    return ObjectPlan(
        fields,
        waiting=[field for field in fields if field.waits],
        python_type=type_.extensions[DEFINITION].origin if type_.is_type_of else object,
        row=msgspec.defstruct(type_.name, list(keys), rename=keys, gc=False),
        key_bytes=sum(map(len, selected)),
    )
