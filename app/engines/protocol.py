"""What the loop asks of an engine."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, Protocol

from domain.agents.briefing import Briefing, SellerBriefing
from domain.runs.runs import Prompt, Reply, Turn, Usage
from domain.workspaces.writers import EngineName

# Encloses one attempt at a reply. It is given the model's id, the request's size in bytes, the most output
# tokens, and a way to ask what the attempt has used.
Charging = Callable[[str, int, int, Callable[[], Usage]], AbstractAsyncContextManager[None]]
# Encloses a wait for a free slot, which is not the agent's time.
Queueing = Callable[[], AbstractContextManager[None]]


def uncharged(*_: object) -> AbstractAsyncContextManager[None]:
    return nullcontext()


@dataclass(frozen=True, slots=True)
class EngineRequest:
    briefing: Briefing | SellerBriefing
    prompt: Prompt
    model: str  # an alias or a model id
    tools: Sequence[dict[str, Any]]
    turns: Sequence[Turn]
    max_tokens: int
    charging: Charging = uncharged
    queueing: Queueing = nullcontext


class Engine(Protocol):
    name: EngineName

    async def reply(self, request: EngineRequest) -> Reply: ...

    async def close(self) -> None: ...


class EngineError(Exception):
    """`usage` is what the attempts cost all the same. The message holds no customer text."""

    def __init__(self, message: str, usage: Usage | None = None) -> None:
        super().__init__(message)
        self.usage = usage or Usage()


class EngineFailed(EngineError):
    """Asking again would not help."""


class AgentSkipped(EngineError):
    """The engine has nothing to go on for this agent."""


class EngineUnavailable(EngineError):
    """An outage or a spent budget: the run gives up its slot and goes back to the queue."""

    def __init__(self, message: str, usage: Usage | None = None, retry_after: float | None = None) -> None:
        super().__init__(message, usage)
        self.retry_after = retry_after


class OverBudget(EngineUnavailable):
    """The daily budget has no room for the call, which was not made."""
