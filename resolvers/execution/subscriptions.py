"""Subscriptions. A live message is executed and encoded once for all subscribers who would get the same."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable, Hashable, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

import graphql as gql

from domain.workspaces.users import Actor, Role
from persistence.queries.pages import encode_cursor
from resolvers.core.context import Context
from resolvers.core.replayable import Replayable
from resolvers.execution.documents import Rejected
from resolvers.execution.operations import Operation, respond

_TURN_CHARACTERS = 64_000  # of messages, after which a group lets its members send

_groups: dict[Hashable, "_Group"] = {}


async def messages(
    operation: Operation, send_now: Callable[[str], bool] = lambda _: False
) -> AsyncGenerator[str, None]:
    """Any operation's responses, as JSON. It raises what ends a subscription early.

    While the caller waits for the next, that is first offered to `send_now`, which says whether it took it.
    """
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

        position, for_all = source.position, executor.reads_only_attributes()

        def deliver(item: _Item) -> bool:
            nonlocal position
            at, is_for, config_version, message = item
            if config_version > context.config.version or isinstance(message, Exception):
                return False
            if at > position and is_for(context):
                if not send_now(message):
                    return False
                position = at
            return True

        while True:
            audience = _audience(context.actor, for_all)
            with _joined(operation, source, position, audience) as group:
                # Alone while it replays, at the client's own pace.
                if position < group.position:
                    async with aclosing(source.follow(context, position)) as steps:
                        async for position, event, _ in steps:
                            if event is not None:
                                yield await _message(operation, context, event)
                            if position >= group.position:
                                break
                    continue
                with group.inbox(deliver) as inbox:
                    while True:
                        if not inbox.waiting and not inbox.overflowed:
                            await inbox.filled()
                        if inbox.overflowed:
                            raise _too_slow(position)
                        at, is_for, config_version, message = inbox.take()
                        if config_version > context.config.version:
                            await context.check_token()
                            if _audience(context.actor, for_all) != audience:
                                break  # to go on with those who have its new role
                        if isinstance(message, Exception):
                            raise message
                        if at > position and is_for(context):
                            position = at
                            yield message


async def _message(operation: Operation, context: Context, event: Any) -> str:
    executor = operation.executor.build_per_event_executor(event)
    executor.context_value = context
    return (await respond(executor)).decode()


def _audience(actor: Actor, for_all: bool) -> tuple[Role, str | None]:
    """As whom the messages are made. Admins all see everything; anyone else has things of their own."""
    return (
        (Role.ADMIN, None) if for_all or actor.user.role is Role.ADMIN else (actor.user.role, actor.user.id)
    )


def _too_slow(position: int) -> Rejected:
    message = "This subscriber is too far behind. Subscribe again, passing the cursor as `after`."
    extensions = {"code": "LIMIT_EXCEEDED", "cursor": encode_cursor([position])}
    return Rejected([gql.GraphQLError(message, extensions=extensions)])


class _Item(NamedTuple):
    position: int
    is_for: Callable[[Context], bool]
    config_version: int  # that it was made under
    message: str | Exception


class _Inbox:
    def __init__(self, most_characters: int, deliver: Callable[[_Item], bool]) -> None:
        self._deliver = deliver
        self.waiting: deque[tuple[_Item, int]] = deque()
        self.overflowed = False
        self._room = most_characters
        self._loop = asyncio.get_running_loop()
        self._wake: asyncio.Future[None] | None = None

    def put(self, item: _Item, size: int) -> None:
        is_idle = self._wake is not None and not self._wake.done()
        if is_idle and self._deliver(item):
            return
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

    def __init__(self, founder: Context, role: Role) -> None:
        super().__init__(founder.backend)
        self.actor = Actor(founder.actor.workspace_id, replace(founder.actor.user, role=role))
        self.config, self.position = founder.config, founder.position

    async def check_token(self) -> None:
        self.config = await self.backend.store.config(self.actor.workspace_id)


class _Group:
    def __init__(self, operation: Operation, source: Replayable, position: int, role: Role) -> None:
        self.position = position  # up to which it has sent all
        self.members = 0
        self._context = _GroupContext(operation.executor.context_value, role)
        self._inboxes: set[_Inbox] = set()
        self.task = asyncio.create_task(self._serve(operation, source))

    @contextmanager
    def inbox(self, deliver: Callable[[_Item], bool]) -> Iterator[_Inbox]:
        inbox = _Inbox(self._context.backend.ports.limits.backlog_bytes, deliver)
        self._inboxes.add(inbox)
        try:
            yield inbox
        finally:
            self._inboxes.discard(inbox)

    async def _serve(self, operation: Operation, source: Replayable) -> None:
        context, version, this_turn = self._context, 0, 0
        try:
            async with aclosing(source.follow(context, self.position)) as steps:
                async for at, event, is_for in steps:
                    message = "" if event is None else await _message(operation, context, event)
                    self.position = at
                    if message or version != context.config.version:
                        version = context.config.version
                        self._share(_Item(at, is_for, version, message), len(message))
                    this_turn += len(message)
                    if this_turn > _TURN_CHARACTERS:
                        this_turn = 0
                        await asyncio.sleep(0)
        except Exception as error:
            self._share(_Item(0, bool, 0, error), 0)

    def _share(self, item: _Item, size: int) -> None:
        for inbox in self._inboxes:
            inbox.put(item, size)


@contextmanager
def _joined(
    operation: Operation, source: Replayable, position: int, audience: tuple[Role, str | None]
) -> Iterator[_Group]:
    prepared, context = operation.prepared, operation.executor.context_value
    variables = operation.executor.variable_values.sources
    given = tuple(name in variables and repr(variables[name].value) for name in prepared.inner_variables)
    selection = prepared.query, prepared.operation.name and prepared.operation.name.value
    key = id(context.backend), context.actor.workspace_id, audience, source.topic, selection, given
    group = _groups.get(key)
    if group is None or group.task.done():
        group = _groups[key] = _Group(operation, source, max(position, context.position), audience[0])
    group.members += 1
    try:
        yield group
    finally:
        group.members -= 1
        if not group.members:
            group.task.cancel()
            if _groups.get(key) is group:
                del _groups[key]
