"""Subscriptions. A live message is executed and encoded once for all subscribers who would get the same."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Hashable, Iterator
from contextlib import aclosing, contextmanager
from typing import Any

import graphql as gql

from domain.people import Actor, Role
from persistence.pages import encode_cursor
from resolvers.context import Context
from resolvers.execution.documents import Rejected
from resolvers.execution.operations import Operation, respond
from resolvers.replayable import Replayable

_TURN_CHARACTERS = 64_000  # of messages, after which a group lets its members send

_groups: dict[Hashable, "_Group"] = {}


async def messages(operation: Operation) -> AsyncGenerator[str, None]:
    """Any operation's responses, as JSON. It raises what ends a subscription early."""
    executor = operation.executor
    if operation.kind is not gql.OperationType.SUBSCRIPTION:
        yield (await respond(executor)).decode()
        return
    context: Context = executor.context_value
    with context.backend.quotas.subscription(context.actor, context.backend.ports.limits):
        source: Any = gql.create_source_event_stream(executor)
        if executor.is_awaitable(source):
            source = await source
        if isinstance(source, gql.ExecutionResult):
            raise Rejected(source.errors or ())
        if not isinstance(source, Replayable):
            async with aclosing(source):
                async for event in source:
                    yield await _message(operation, context, event)
            return

        position = source.position
        while True:
            actor = context.actor
            with _joined(operation, source, position) as group:
                # Alone while it replays, at the client's own pace.
                if position < group.position:
                    async with aclosing(source.follow(context, position)) as events:
                        async for at, event in events:
                            if event is not None:
                                position = at
                                yield await _message(operation, context, event)
                            if position >= group.position:
                                break
                    continue
                with group.inbox() as inbox:
                    while True:
                        if not inbox.waiting and not inbox.overflowed:
                            await inbox.filled()
                        if inbox.overflowed:
                            raise _too_slow(position)
                        at, config_version, message = inbox.take()
                        if config_version > context.config.version:
                            await context.check_token()
                            if _audience(context.actor) != _audience(actor):
                                break  # to go on with those who have its new role
                        if isinstance(message, Exception):
                            raise message
                        if at > position:
                            position = at
                            yield message


async def _message(operation: Operation, context: Context, event: Any) -> str:
    executor = operation.executor.build_per_event_executor(event)
    executor.context_value = context
    return (await respond(executor)).decode()


def _audience(actor: Actor) -> Hashable:
    """Admins all see everything. Anyone else also has things of their own."""
    role = actor.user.role
    return actor.workspace_id, role, None if role is Role.ADMIN else actor.user.id


def _too_slow(position: int) -> Rejected:
    message = "This subscriber is too far behind. Subscribe again, passing the cursor as `after`."
    extensions = {"code": "LIMIT_EXCEEDED", "cursor": encode_cursor([position])}
    return Rejected([gql.GraphQLError(message, extensions=extensions)])


# Its position, the version of the configuration that it was made under, and its text or what went wrong.
_Item = tuple[int, int, str | Exception]


class _Inbox:
    def __init__(self, most_characters: int) -> None:
        self.waiting: deque[tuple[_Item, int]] = deque()
        self.overflowed = False
        self._room = most_characters
        self._loop = asyncio.get_running_loop()
        self._wake: asyncio.Future[None] | None = None

    def put(self, item: _Item, size: int) -> None:
        if self.overflowed or (self.waiting and self._room < size):
            self.overflowed = True
            self.waiting.clear()
        else:
            self._room -= size
            self.waiting.append((item, size))
        if self._wake and not self._wake.done():
            self._wake.set_result(None)

    def filled(self) -> asyncio.Future[None]:
        self._wake = self._loop.create_future()
        return self._wake

    def take(self) -> _Item:
        item, size = self.waiting.popleft()
        self._room += size
        return item


class _GroupContext(Context):
    """It has the rights that its members share, and outlives any one's token."""

    def __init__(self, founder: Context) -> None:
        super().__init__(founder.backend)
        self.actor, self.config, self.position = founder.actor, founder.config, founder.position

    async def check_token(self) -> None:
        self.config = await self.backend.store.config(self.actor.workspace_id)


class _Group:
    def __init__(self, operation: Operation, source: Replayable, position: int) -> None:
        self.position = position  # of its last message
        self.members = 0
        self._context = _GroupContext(source.context)
        self._inboxes: set[_Inbox] = set()
        self.task = asyncio.create_task(self._serve(operation, source))

    @contextmanager
    def inbox(self) -> Iterator[_Inbox]:
        inbox = _Inbox(self._context.backend.ports.limits.backlog_bytes)
        self._inboxes.add(inbox)
        try:
            yield inbox
        finally:
            self._inboxes.discard(inbox)

    async def _serve(self, operation: Operation, source: Replayable) -> None:
        context, this_turn = self._context, 0
        try:
            async with aclosing(source.follow(context, self.position)) as events:
                async for at, event in events:
                    message = "" if event is None else await _message(operation, context, event)
                    self.position = max(self.position, at)
                    self._share((at, context.config.version, message), len(message))
                    this_turn += len(message)
                    if this_turn > _TURN_CHARACTERS:
                        this_turn = 0
                        await asyncio.sleep(0)
        except Exception as error:
            self._share((0, 0, error), 0)

    def _share(self, item: _Item, size: int) -> None:
        for inbox in self._inboxes:
            inbox.put(item, size)


@contextmanager
def _joined(operation: Operation, source: Replayable, position: int) -> Iterator[_Group]:
    prepared, context = operation.prepared, source.context
    variables = operation.executor.variable_values.sources
    given = tuple(name in variables and repr(variables[name].value) for name in prepared.inner_variables)
    selection = prepared.query, prepared.operation.name and prepared.operation.name.value
    key = id(context.backend), _audience(context.actor), source.topic, selection, given
    group = _groups.get(key)
    if group is None or group.task.done():
        group = _groups[key] = _Group(operation, source, max(position, context.position))
    group.members += 1
    try:
        yield group
    finally:
        group.members -= 1
        if not group.members:
            group.task.cancel()
            if _groups.get(key) is group:
                del _groups[key]
