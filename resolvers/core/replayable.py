"""What a subscription resolver returns if its events come from the change log."""

from collections.abc import AsyncGenerator, Callable, Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple

from resolvers.core.context import Context


class Step(NamedTuple):
    """One step through the change log.

    Without an event, it marks how far the log has been read, or a new configuration.
    """

    position: int
    event: Any = None
    is_for: Callable[[Context], bool] = lambda _: False


@dataclass(frozen=True, slots=True)
class Replayable:
    """A subscription's source that can be followed from a position.

    Its events do not depend on who subscribed, so their messages can be shared.
    """

    topic: Hashable  # all that chooses the events, but the position
    position: int
    follow: Callable[[Context, int], AsyncGenerator[Step, None]]  # what the context may see after a position

    def __aiter__(self) -> AsyncGenerator[Step, None]:
        """Exists only because graphql-core wants its sources iterable.

        resolvers.execution calls `follow` instead.
        """
        raise TypeError("Subscribe through resolvers.execution.")
