"""What a subscription resolver returns if its events come from the change log."""

from collections.abc import AsyncGenerator, Callable, Hashable
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any

from resolvers.context import Context


@dataclass(frozen=True, slots=True)
class Replayable:
    """Such events are the same for all callers with the same rights, so their messages can be shared."""

    topic: Hashable  # all that chooses the events, but the position
    position: int
    # The events after a position, each with its own. None, at position 0, marks a new configuration.
    follow: Callable[[Context, int], AsyncGenerator[tuple[int, Any], None]]
    context: Context

    async def __aiter__(self) -> AsyncGenerator[Any, None]:
        async with aclosing(self.follow(self.context, self.position)) as events:
            async for _, event in events:
                if event is not None:
                    yield event
