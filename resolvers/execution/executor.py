"""An executor that works by column: each selected field is read once for all the objects that have it.

It knows only success. On any error, or anything else unusual, the stock executor takes the root field from the
start, and is handed what resolvers have already returned, so that no mutation or model call happens twice.
"""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from datetime import datetime
from functools import cache
from itertools import chain, islice
from types import CoroutineType, NoneType
from typing import Any

import graphql as gql
import msgspec
from graphql.execution.collect_fields import FieldDetailsList, GroupedFieldSet, collect_fields
from graphql.execution.middleware import MiddlewareManager
from graphql.execution.values import get_argument_values
from graphql.pyutils import Path, gather_with_cancel
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext as StockExecutor
from strawberry.schema.schema_converter import CustomGraphQLEnumType, get_arguments

from domain.limits import Limits
from resolvers.execution.budget import Budget, size_of, weight
from resolvers.execution.plans import FieldPlan, ObjectPlan, Unusual, plan_field

Plans = dict[str | int, FieldPlan | None]  # by the root field's key in the response
Column = Sequence[Any]

_SAMPLE = 64
_NOTHING: set[type] = set()
_SERVED_AS_IS: dict[Any, set[type]] = {
    gql.GraphQLString: {str, NoneType},
    gql.GraphQLID: {str, NoneType},
    gql.GraphQLBoolean: {bool, NoneType},
}


class PlanningExecutor(StockExecutor):
    """The objects in its data are structs, for msgspec to encode."""

    def __init__(self, *args: Any, plans: Plans | None = None, limits: Limits | None = None, **kwargs: Any):
        super().__init__(*args, **kwargs)
        self.plans = {} if plans is None else plans
        self.budget = Budget(limits or Limits())

    def build_per_event_executor(self, payload: Any) -> "PlanningExecutor":
        executor = super().build_per_event_executor(payload)
        assert isinstance(executor, PlanningExecutor)
        executor.budget = Budget(self.budget.limits)
        executor._relevant_sub_fields = {}  # or graphql-core keeps every event's until the subscription ends
        return executor

    def reads_only_attributes(self) -> bool:
        """Of a subscription's events. No resolver runs then, so the result cannot depend on the caller."""
        root = self.schema.subscription_type
        assert root
        selected = collect_fields(self.schema, self.fragments, self.variable_values, root, self.operation)
        plans = [self._plan(root, details, key) for key, details in selected.grouped_field_set.items()]
        return all(plan and plan.selection and not plan.selection.waiting for plan in plans)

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
            with suppress(Unusual, gql.GraphQLError):
                self.plans[key] = plan_field(self, root, details)
        return self.plans[key]

    async def _planned(self, plan: FieldPlan, source: Any, details: FieldDetailsList, path: Path) -> Any:
        attempt = _Attempt(self, path)
        with suppress(Exception):
            [value] = await attempt.column(plan, [source])
            attempt.charge()
            return value
        self.budget.spend(-attempt.charged[0], -attempt.charged[1])
        stock = copy(self)
        stock.middleware_manager = MiddlewareManager(attempt.replayer())
        result = StockExecutor.execute_field(stock, plan.parent, source, details, path, None)
        return await result if self.is_awaitable(result) else result


class _Attempt:
    def __init__(self, executor: PlanningExecutor, path: Path) -> None:
        self._executor, self._path = executor, path
        self._resolved: list[tuple[FieldPlan, Column, Column]] = []
        self.objects = self.size = 0
        self.charged = 0, 0  # how much of those two is in the budget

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

    async def column(self, plan: FieldPlan, sources: Column) -> Column:
        values = list(map(plan.read, sources)) if plan.read else await self._resolve(plan, sources)
        objects, restore = self._unpack(plan, plan.field.type, values)
        return restore(
            await self._waiting_rows(plan.selection, objects) if plan.selection and objects else objects
        )

    def _plain_column(self, plan: FieldPlan, sources: Column) -> Column:
        """For a field with no resolver at or below it."""
        assert plan.read
        objects, restore = self._unpack(plan, plan.field.type, list(map(plan.read, sources)))
        return restore(self._plain_rows(plan.selection, objects) if plan.selection and objects else objects)

    def _plain_rows(self, plan: ObjectPlan, sources: Column) -> Column:
        """A board has the same few definitions in every deal. Such objects are encoded once each."""
        head = sources[:_SAMPLE]
        if len(head) < _SAMPLE or len(set(map(id, head))) > _SAMPLE // 2:
            self._count(plan, sources)
            return self._rows(plan, sources, {})
        distinct = dict(zip(map(id, sources), sources, strict=True))
        once, objects, size = list(distinct.values()), self.objects, self.size
        self._count(plan, once)
        encoded = map(msgspec.Raw, map(msgspec.json.encode, self._rows(plan, once, {})))
        rows = list(map(dict(zip(distinct, encoded, strict=True)).__getitem__, map(id, sources)))
        self.objects = objects + (self.objects - objects) * len(rows) // len(once)
        self.size = size + sum(map(len, rows))
        self.charge()
        return rows

    async def _resolve(self, plan: FieldPlan, sources: Column) -> Column:
        call, results = self._resolver(plan, sources[0]), []
        for source in sources:
            try:
                results.append(call(source))
            except Exception as error:
                results.append(error)
        pending = [index for index, result in enumerate(results) if self._executor.is_awaitable(result)]
        if len(pending) > 1:  # started together, so that their loads make one batch
            results = [asyncio.create_task(each) if type(each) is CoroutineType else each for each in results]
        try:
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
        if any(issubclass(kind, Exception) for kind in set(map(type, results))):
            raise Unusual
        return results

    def _resolver(self, plan: FieldPlan, first_source: Any) -> Callable[[Any], Any]:
        """With its arguments converted once for all sources."""
        executor, declared = self._executor, plan.declared
        assert declared and declared.base_resolver
        if declared.is_subscription:
            return lambda event: event
        resolver, schema = declared.base_resolver, executor.schema._strawberry_schema  # type: ignore[attr-defined]
        if not resolver.self_parameter or resolver.parent_parameter or resolver.root_parameter:
            raise Unusual
        info = executor.build_resolve_info(plan.field, plan.nodes, plan.parent, self._path)
        _, arguments = get_arguments(
            field=declared,
            source=first_source,
            info=schema.config.info_class(_raw_info=info, _field=declared),
            kwargs=get_argument_values(plan.field, plan.nodes[0], executor.variable_values),
            config=schema.config,
            scalar_registry=schema.schema_converter.scalar_registry,
        )
        function: Any = resolver.wrapped_func
        return lambda source: function(source, **arguments)

    def _unpack(
        self, plan: FieldPlan, type_: Any, values: Column
    ) -> tuple[Column, Callable[[Column], Column]]:
        """The objects or finished leaves, out of their lists and without nulls; and how to put them back."""
        kinds, required = set(map(type, values)), type(type_) is gql.GraphQLNonNull
        if required:
            type_ = type_.of_type
        if kinds <= _SERVED_AS_IS.get(type_, _NOTHING) and not (required and NoneType in kinds):
            self.size += sum(map(len, filter(None, values))) if str in kinds else 0
            return values, _as_they_are
        if NoneType in kinds:
            if required:
                raise Unusual
            present, restore = self._unpack(plan, type_, [value for value in values if value is not None])
            return present, lambda done: _among_nulls(iter(restore(done)), values)
        if type(type_) is gql.GraphQLList:
            if not kinds <= {list, tuple}:
                raise Unusual
            self._executor.budget.expect(sum(map(len, values)))
            items, restore = self._unpack(plan, type_.of_type, list(chain.from_iterable(values)))
            return items, lambda done: _in_lists(iter(restore(done)), values)
        if plan.selection is None:
            return self._leaves(type_, kinds, values), _as_they_are
        for kind in kinds:
            if not issubclass(kind, plan.selection.python_type):
                raise Unusual
        return values, _as_they_are

    def _leaves(self, type_: gql.GraphQLLeafType, kinds: set[type], values: Column) -> Column:
        if isinstance(type_, CustomGraphQLEnumType):
            return list(map(_names(type_).__getitem__, values))
        if type_.name == "DateTime" and kinds == {datetime}:  # as isoformat writes them, but far sooner
            return [text.replace("Z", "+00:00") for text in msgspec.to_builtins(values)]
        leaves = list(map(type_.coerce_output_value, values))
        if set(map(type, leaves)) == {str}:
            self.size += sum(map(len, leaves))
            return leaves
        for leaf in leaves:
            if leaf is None or leaf is gql.Undefined:
                raise Unusual
            self.size += size_of(leaf)
            self.charge()
        return leaves

    async def _waiting_rows(self, plan: ObjectPlan, sources: Column) -> Column:
        self._count(plan, sources)
        loading = [self.column(field, sources) for field in plan.waiting]
        loaded = await gather_with_cancel(*loading) if len(loading) > 1 else [await each for each in loading]
        return self._rows(plan, sources, dict(zip(plan.waiting, loaded, strict=True)))

    def _rows(self, plan: ObjectPlan, sources: Column, loaded: dict[FieldPlan, Column]) -> Column:
        columns = [loaded.get(field) or self._plain_column(field, sources) for field in plan.fields]
        return list(map(plan.row, *columns)) if columns else [plan.row() for _ in sources]

    def _count(self, plan: ObjectPlan, sources: Column) -> None:
        self.objects += len(sources) * weight(len(plan.fields))
        self.size += len(sources) * plan.key_bytes
        self.charge()

    def charge(self) -> None:
        objects, size = self.charged
        self.charged = self.objects, self.size
        self._executor.budget.spend(self.objects - objects, self.size - size)


def _as_they_are(done: Column) -> Column:
    return done


def _among_nulls(done: Iterator[Any], values: Column) -> Column:
    return [None if value is None else next(done) for value in values]


def _in_lists(done: Iterator[Any], lists: Column) -> Column:
    return [list(islice(done, len(each))) for each in lists]


@cache
def _names(enum: CustomGraphQLEnumType) -> dict[Any, str]:
    members: list[Any] = list(enum.wrapped_cls)
    return {member: enum.coerce_output_value(member) for member in members}
