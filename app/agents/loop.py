"""The agent loop. Live runs and dry runs differ only in where a turn's writes go."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager

from app.agents import tools
from app.engines.protocol import AgentSkipped, EngineError, EngineFailed, EngineRequest, Replier
from domain.agents.actions import Action
from domain.agents.conversation import Conversation
from domain.common.limits import Limits
from domain.runs.costs import THINKING_TOKENS
from domain.runs.runs import Reply, RunStatus

TakeTurn = Callable[[Conversation, Reply, Sequence[Action]], Awaitable[Conversation]]

_REPLY_TOKENS = 8_000
_THINKING_MARGIN = 4  # thinking counts against a reply's tokens, and varies widely


async def converse(
    engine: Replier, conversation: Conversation, take_turn: TakeTurn, limits: Limits
) -> tuple[Conversation, EngineError | None]:
    """Goes on until the agent is done, or returns the conversation so far with the engine's error."""
    effort = conversation.briefing.agent.header.effort or engine.info.effort
    max_tokens = min(_REPLY_TOKENS + _THINKING_MARGIN * THINKING_TOKENS[effort], limits.agent_output_tokens)
    try:
        async with asyncio.timeout(None) as timeout:
            clock = _Clock(timeout, limits.agent_seconds)
            while not conversation.is_over:
                request = EngineRequest(
                    conversation.briefing,
                    conversation.prompt,
                    conversation.agent_run.model or conversation.briefing.workspace.default_model,
                    tools.SCHEMAS,
                    conversation.turns,
                    max_tokens,
                    queueing=clock.stopped,
                    effort=effort,
                )
                reply = await engine.reply(request)
                with clock.stopped():  # a transaction is never cut short
                    wanted = [tools.action_of(call) for call in reply.calls]
                    conversation = await take_turn(conversation, reply, wanted)
    except EngineError as error:
        return conversation, error
    except TimeoutError:
        if not timeout.expired():
            raise
        return conversation, EngineFailed(
            f"It did not finish within the limit of {limits.agent_seconds} seconds."
        )
    return conversation, None


class _Clock:
    """An agent's time limit. It stands still while the agent waits for something other than the model."""

    def __init__(self, timeout: asyncio.Timeout, seconds: float) -> None:
        self._timeout, self._now = timeout, asyncio.get_running_loop().time
        timeout.reschedule(self._now() + seconds)

    @contextmanager
    def stopped(self) -> Iterator[None]:
        if self._timeout.expired():
            yield
            return
        left = (self._timeout.when() or 0) - self._now()
        self._timeout.reschedule(None)
        yield
        self._timeout.reschedule(self._now() + left)


def status_after(error: EngineError) -> RunStatus:
    return RunStatus.SKIPPED if isinstance(error, AgentSkipped) else RunStatus.FAILED
