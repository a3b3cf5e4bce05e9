"""Turns an operation into a stream of responses, for WebSockets and server-sent events."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

import graphql as gql

from persistence.queries.pages import encode_cursor
from resolvers.core.context import Context
from resolvers.core.replayable import Replayable
from resolvers.execution.documents import Rejected
from resolvers.execution.operations import Operation, respond, respond_to_event
from resolvers.execution.subscriber_groups import Audience, InboxOverflow, SubscriberGroup, joined_group


async def messages(operation: Operation) -> AsyncGenerator[str, None]:
    """Yields an operation's responses as JSON, and raises whatever ends a subscription early.

    A query or a mutation has one response.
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
        if isinstance(source, Replayable):
            async with aclosing(_Subscriber(operation, source).messages()) as responses:
                async for response in responses:
                    yield response
        else:
            async with aclosing(source):
                async for event in source:
                    yield await respond_to_event(operation, context, event)


class _Subscriber:
    """Follows the change log for one client: alone until it has caught up, and then in a group."""

    def __init__(self, operation: Operation, source: Replayable) -> None:
        self._operation, self._source = operation, source
        self._context: Context = operation.executor.context_value
        self._position = source.position  # in the change log, up to which the client has been served
        self._is_same_for_all = operation.executor.reads_only_attributes()

    async def messages(self) -> AsyncGenerator[str, None]:
        while True:
            audience = self._audience()
            with joined_group(self._operation, self._source, self._position, audience) as group:
                is_behind = self._position < group.position
                stage = self._catch_up(group) if is_behind else self._follow_live(group, audience)
                async with aclosing(stage):
                    async for message in stage:
                        yield message

    def _audience(self) -> Audience:
        return Audience.of(self._context.actor, self._is_same_for_all)

    async def _catch_up(self, group: SubscriberGroup) -> AsyncGenerator[str, None]:
        """Replays the log at the client's own pace, as far as the group has got."""
        async with aclosing(self._source.follow(self._context, self._position)) as steps:
            async for step in steps:
                self._position = step.position
                if step.event is not None:
                    yield await respond_to_event(self._operation, self._context, step.event)
                if self._position >= group.position:
                    return

    async def _follow_live(self, group: SubscriberGroup, audience: Audience) -> AsyncGenerator[str, None]:
        """Yields the group's messages, until a change of role moves the subscriber to another audience."""
        with group.inbox() as inbox:
            while True:
                try:
                    message = await inbox.take()
                except InboxOverflow:
                    raise _too_far_behind(self._position) from None
                if message.config_version > self._context.config.version:
                    await self._context.check_token()
                    if self._audience() != audience:
                        return
                if message.position > self._position and message.is_for(self._context):
                    self._position = message.position
                    yield message.text


def _too_far_behind(position: int) -> Rejected:
    message = "This subscriber is too far behind. Subscribe again, passing the cursor as `after`."
    extensions = {"code": "LIMIT_EXCEEDED", "cursor": encode_cursor([position])}
    return Rejected([gql.GraphQLError(message, extensions=extensions)])
