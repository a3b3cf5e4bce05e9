"""What the rest of the program asks of an engine."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, Protocol

from app.checks import CheckResult
from domain.agents.briefing import Briefing, SellerBriefing
from domain.agents.questions import AnswerPart, Question
from domain.playbooks.effort import Effort
from domain.runs.runs import Prompt, Reply, Turn, Usage
from domain.workspaces.writers import EngineInfo

# Encloses one attempt at a reply. It is given the model's name, the request's size in bytes, the most output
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
    effort: Effort | None = None  # None leaves it to the model


class Replier(Protocol):
    """The part of an engine that the agent loop uses. Wrappers add metering, timing and cancellation."""

    @property
    def info(self) -> EngineInfo: ...

    async def reply(self, request: EngineRequest) -> Reply: ...


class Engine(Replier, Protocol):
    def answer(
        self, question: Question, timeline_tokens: int, charging: Charging
    ) -> AsyncGenerator[str | AnswerPart, None]:
        """Streams the answer to a person's question. A string is a model's text, whose quotes the caller checks.

        While the model is silent it gives empty strings, so that the caller can end the call.
        """

    def check(self, models: Mapping[str, Sequence[str]]) -> AsyncIterator[CheckResult]:
        """Reports whether it can work, spending no tokens. `models` lists what uses each model's name."""

    async def close(self) -> None: ...


class EngineError(Exception):
    """An engine gave no reply.

    `usage` is what the attempts cost all the same. The message holds no customer text.
    """

    def __init__(self, message: str, usage: Usage | None = None) -> None:
        super().__init__(message)
        self.usage = usage or Usage()


class EngineFailed(EngineError):
    """The engine failed in a way that asking again would not mend."""


class AgentSkipped(EngineError):
    """The engine has nothing to go on for this agent."""


class EngineUnavailable(EngineError):
    """An outage or a spent budget: the run gives up its slot and goes back to the queue."""

    def __init__(self, message: str, usage: Usage | None = None, retry_after: float | None = None) -> None:
        super().__init__(message, usage)
        self.retry_after = retry_after


class AccountFault(EngineUnavailable):
    """Every call to this model will be refused until a person mends something, such as a key or a balance."""


class OverBudget(EngineUnavailable):
    """The daily budget has no room for the call, which was not made."""
