"""An executor that works by column: each selected field is read once for all the objects that have it.

It knows only success. On any error, or anything else unusual, the stock executor takes the root field from the
start, and is handed what resolvers have already returned, so that no mutation or model call happens twice.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from datetime import datetime
from itertools import accumulate, chain, pairwise
from operator import attrgetter
from types import CoroutineType, NoneType
from typing import Any

import graphql as gql
import msgspec
from graphql.execution.collect_fields import FieldDetailsList, GroupedFieldSet, collect_fields
from graphql.execution.middleware import MiddlewareManager
from graphql.execution.values import get_argument_values
from graphql.pyutils import Path
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext as StockExecutor
from strawberry.types.arguments import convert_arguments

from domain.common.limits import Limits
from resolvers.execution.budget import ResponseBudget, size_of, weight

Column = Sequence[Any]

_DEFINITION = "strawberry-definition"
_SAMPLE = 64
_SERVED_AS_IS: dict[Any, type] = {gql.GraphQLString: str, gql.GraphQLID: str, gql.GraphQLBoolean: bool}
_CONSTANTS = (gql.IntValueNode, gql.StringValueNode, gql.EnumValueNode, gql.BooleanValueNode)


class _NeedsStockExecutor(Exception):
    """Leave it to the stock executor."""


class FieldPlan:
    """What can be known of a selected field before it runs."""

    def __init__(self, executor: StockExecutor, parent: gql.GraphQLObjectType, details: FieldDetailsList):
        self.parent, self.nodes = parent, [detail.node for detail in details]
        field: Any = executor.schema.get_field(parent, self.nodes[0].name.value)
        declared: Any = field.extensions.get(_DEFINITION)
        self.field, self.declared = field, declared
        self.read: Callable[[Any], Any] | None = None  # for a plain attribute
        self.arguments: dict[str, Any] | None = None  # once converted, if they are constants
        if self.field is gql.TypeNameMetaFieldDef:
            self.read = lambda _: parent.name
        elif declared is None or declared.extensions:  # introspection, or a permission class
            raise _NeedsStockExecutor
        elif declared.is_basic_field:
            self.read = declared.metadata.get("read") or attrgetter(declared.python_name)
        elif declared.is_subscription:
            self.read = lambda event: event
        elif (resolver := declared.base_resolver).parent_parameter or resolver.root_parameter:
            raise _NeedsStockExecutor

        bare, type_ = gql.get_nullable_type(self.field.type), gql.get_named_type(self.field.type)
        self.as_is = {_SERVED_AS_IS[bare]} if bare in _SERVED_AS_IS else set()
        self.names: dict[Any, str | None] = {}  # of an enum's members
        if isinstance(bare, gql.GraphQLEnumType):
            self.names = {each: bare.coerce_output_value(each) for each in bare.wrapped_cls}  # type: ignore[attr-defined]
        if bare is self.field.type:
            self.as_is.add(NoneType)
            self.names |= {None: None} if self.names else {}

        self.below: list[FieldPlan] | None = None  # None for a leaf
        if not gql.is_leaf_type(type_):
            if not isinstance(type_, gql.GraphQLObjectType) or type_.extensions[_DEFINITION].is_type_of:
                raise _NeedsStockExecutor
            selected = executor.collect_subfields(type_, details).grouped_field_set
            self.below = [FieldPlan(executor, type_, each) for each in selected.values()]
            self.python_type = type_.extensions[_DEFINITION].origin if type_.is_type_of else object
            keys = {f"field_{index}": key for index, key in enumerate(selected)}
            # It encodes as the JSON object, and is several times cheaper than a dict.
            self.row = msgspec.defstruct(type_.name, list(keys), rename=keys, gc=False)
            self.weight, self.key_bytes = weight(len(keys)), sum(map(len, selected))
        self.is_plain: bool = all(each.read and each.is_plain for each in self.below or ())


Plans = dict[str | int, FieldPlan | None]  # by the root field's key in the response


class PlanningExecutor(StockExecutor):
    """The objects in its data are structs, for msgspec to encode."""

    def __init__(self, *args: Any, plans: Plans | None = None, limits: Limits | None = None, **kwargs: Any):
        super().__init__(*args, **kwargs)
        self.plans = {} if plans is None else plans
        self.budget = ResponseBudget(limits or Limits())

    def build_per_event_executor(self, payload: Any) -> "PlanningExecutor":
        executor = super().build_per_event_executor(payload)
        assert isinstance(executor, PlanningExecutor)
        executor.budget = ResponseBudget(self.budget.limits)
        executor._relevant_sub_fields = {}  # or graphql-core keeps every event's until the subscription ends
        return executor

    def reads_only_attributes(self) -> bool:
        """Of a subscription's events. No resolver runs then, so the result cannot depend on the caller."""
        root = self.schema.subscription_type
        assert root
        selected = collect_fields(self.schema, self.fragments, self.variable_values, root, self.operation)
        plans = [self._plan(root, details, key) for key, details in selected.grouped_field_set.items()]
        return all(plan and plan.is_plain for plan in plans)

    def execute_field(self, parent: Any, source: Any, details: FieldDetailsList, path: Path, at: Any) -> Any:
        is_open = path.prev is None and not self.budget.refusal
        if is_open and (plan := self._plan(parent, details, path.key)):
            return self._planned(plan, source, details, path)
        return super().execute_field(parent, source, details, path, at)

    def execute_fields(self, parent: Any, source: Any, path: Any, fields: GroupedFieldSet, at: Any) -> Any:
        if path:
            self.budget.spend(weight(len(fields)), sum(map(len, fields)))
        return super().execute_fields(parent, source, path, fields, at)

    def complete_leaf_value(self, return_type: gql.GraphQLLeafType, result: Any) -> Any:  # type: ignore[override]
        leaf = super().complete_leaf_value(return_type, result)
        self.budget.spend(0, size_of(leaf))
        return leaf

    def _plan(
        self, root: gql.GraphQLObjectType, details: FieldDetailsList, key: str | int
    ) -> FieldPlan | None:
        if key not in self.plans:
            self.plans[key] = None
            with suppress(_NeedsStockExecutor, gql.GraphQLError):
                self.plans[key] = FieldPlan(self, root, details)
        return self.plans[key]

    async def _planned(self, plan: FieldPlan, source: Any, details: FieldDetailsList, path: Path) -> Any:
        attempt = _Attempt(self, path)
        with suppress(Exception):
            values = [plan.read(source)] if plan.read else await attempt.resolve(plan, [source])
            [value] = await attempt.complete(plan, plan.field.type, values)
            return value
        attempt.spend(-attempt.objects, -attempt.size)
        stock = copy(self)
        stock.middleware_manager = MiddlewareManager(attempt.replayer())
        result = StockExecutor.execute_field(stock, plan.parent, source, details, path, None)
        return await result if self.is_awaitable(result) else result


class _Attempt:
    def __init__(self, executor: PlanningExecutor, path: Path) -> None:
        self._executor, self._path = executor, path
        self._resolved: list[tuple[FieldPlan, Column, Column]] = []
        self.objects = self.size = 0

    def spend(self, objects: int, size: int) -> None:
        self.objects += objects
        self.size += size
        self._executor.budget.spend(objects, size)

    def replayer(self) -> Callable[..., Any]:
        known = {
            (id(plan.nodes[0]), id(source)): result
            for plan, sources, results in self._resolved
            for source, result in zip(sources, results, strict=True)
        }

        def replay(resolve: Callable[..., Any], source: Any, info: Any, /, **arguments: Any) -> Any:
            key = id(info.field_nodes[0]), id(source)
            return known[key] if key in known else resolve(source, info, **arguments)

        return replay

    async def resolve(self, plan: FieldPlan, sources: Column) -> Column:
        arguments = self._arguments(plan)
        results: list[Any] = []
        if for_all := plan.declared.metadata.get("for_all"):
            results += await for_all(sources, **arguments)
            self._resolved.append((plan, sources, results))
            return results
        function = plan.declared.base_resolver.wrapped_func
        for source in sources:
            try:
                results.append(function(source, **arguments))
            except Exception as error:
                results.append(error)
        pending = [index for index, result in enumerate(results) if self._executor.is_awaitable(result)]
        if len(pending) > 1:  # started together, so that their loads make one batch
            results = [asyncio.create_task(each) if type(each) is CoroutineType else each for each in results]
        for index in pending:
            try:
                results[index] = await results[index]
            except Exception as error:
                results[index] = error
            except asyncio.CancelledError:
                for future in filter(asyncio.isfuture, results):
                    future.cancel()
                raise
        self._resolved.append((plan, sources, results))
        if any(isinstance(result, Exception) for result in results):
            raise _NeedsStockExecutor
        return results

    def _arguments(self, plan: FieldPlan) -> dict[str, Any]:
        executor, declared, arguments = self._executor, plan.declared, plan.arguments
        schema = executor.schema._strawberry_schema  # type: ignore[attr-defined]
        raw = executor.build_resolve_info(plan.field, plan.nodes, plan.parent, self._path)
        info = schema.config.info_class(_raw_info=raw, _field=declared)
        if arguments is None:
            given = get_argument_values(plan.field, plan.nodes[0], executor.variable_values)
            scalars = schema.schema_converter.scalar_registry
            arguments = convert_arguments(given, declared.arguments, scalars, schema.config, info)
            if all(isinstance(each.value, _CONSTANTS) for each in plan.nodes[0].arguments or ()):
                plan.arguments = arguments
        parameter = declared.base_resolver.info_parameter
        return {parameter.name: info, **arguments} if parameter else arguments

    async def complete(self, plan: FieldPlan, type_: Any, values: Column) -> Column:
        kinds = set(map(type, values))
        if type(type_) is gql.GraphQLNonNull:
            if NoneType in kinds:
                raise _NeedsStockExecutor
            type_ = type_.of_type
        elif NoneType in kinds:
            done = iter(await self.complete(plan, type_, [value for value in values if value is not None]))
            return [None if value is None else next(done) for value in values]
        if not values:
            return values
        if type(type_) is gql.GraphQLList:
            if not kinds <= {list, tuple}:
                raise _NeedsStockExecutor
            ends = list(accumulate(map(len, values), initial=0))
            self._executor.budget.expect(ends[-1])
            items = await self.complete(plan, type_.of_type, list(chain.from_iterable(values)))
            return [items[start:end] for start, end in pairwise(ends)]
        if plan.below is None:
            return self._leaves(type_, kinds, values)
        for kind in kinds:
            if not issubclass(kind, plan.python_type):
                raise _NeedsStockExecutor
        if plan.is_plain and len(values) >= _SAMPLE and len(set(map(id, values[:_SAMPLE]))) <= _SAMPLE // 2:
            return await self._repeated_rows(plan, values)
        return await self._rows(plan, values)

    async def _rows(self, plan: FieldPlan, sources: Column) -> Column:
        """One field after another, so that each is counted before the next is loaded."""
        self.spend(len(sources) * plan.weight, len(sources) * plan.key_bytes)
        columns, size = [], 0
        for field in plan.below or ():
            values = list(map(field.read, sources)) if field.read else await self.resolve(field, sources)
            if field.names:
                values = list(map(field.names.__getitem__, values))
            elif not (field.as_is and field.as_is.issuperset(map(type, values))):
                values = await self.complete(field, field.field.type, values)
            elif str in field.as_is:
                size += sum(map(len, filter(None, values)))
            columns.append(values)
        self.spend(0, size)
        return list(map(plan.row, *columns)) if columns else [plan.row() for _ in sources]

    async def _repeated_rows(self, plan: FieldPlan, sources: Column) -> Column:
        """A board has the same few definitions in every deal. Such objects are encoded once each."""
        ids, objects = list(map(id, sources)), self.objects
        distinct = dict(zip(ids, sources, strict=True))
        once = list(map(msgspec.Raw, map(msgspec.json.encode, await self._rows(plan, [*distinct.values()]))))
        rows = list(map(dict(zip(distinct, once, strict=True)).__getitem__, ids))
        more_objects = (self.objects - objects) * (len(rows) - len(once)) // len(once)
        self.spend(more_objects, sum(map(len, rows)) - sum(map(len, once)))
        return rows

    def _leaves(self, type_: gql.GraphQLLeafType, kinds: set[type], values: Column) -> Column:
        if type_.name == "DateTime" and kinds == {datetime}:  # as isoformat writes them, but far sooner
            return [text.replace("Z", "+00:00") for text in msgspec.to_builtins(values)]
        leaves = list(map(type_.coerce_output_value, values))
        if set(map(type, leaves)) == {str}:
            self.spend(0, sum(map(len, leaves)))
            return leaves
        for leaf in leaves:
            if leaf is None or leaf is gql.Undefined:
                raise _NeedsStockExecutor
            self.spend(0, size_of(leaf))
        return leaves
