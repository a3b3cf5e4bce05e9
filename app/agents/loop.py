"""The agent loop. Live runs and rehearsals differ only in where a turn's writes go."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from app.agents import tools
from app.agents.engine import Engine, EngineError, Failed, Request, Skipped, Unavailable
from app.agents.prompt import build_prompt
from domain.agent import conversation as conversations
from domain.agent.actions import Action
from domain.agent.briefing import Briefing
from domain.agent.conversation import Conversation
from domain.common.limits import Limits
from domain.deal.changes import Change
from domain.deal.deals import DealState
from domain.deal.scene import Scene
from domain.running.runs import Reply, RunStatus
from persistence.ids import new_id

TakeTurn = Callable[[Conversation, Reply, Sequence[Action]], Awaitable[Conversation]]

_REPLY_TOKENS = 8_000


async def converse(
    engine: Engine, conversation: Conversation, take_turn: TakeTurn, limits: Limits
) -> tuple[Conversation, EngineError | None]:
    """Goes on until the agent is done, or returns the conversation so far with the engine's error."""
    try:
        async with asyncio.timeout(None) as timeout:
            clock = _Clock(timeout, limits.agent_seconds)
            while not conversation.is_over:
                request = Request(
                    conversation.briefing,
                    conversation.prompt,
                    conversation.agent_run.model or conversation.briefing.workspace.default_model,
                    tools.SCHEMAS,
                    conversation.turns,
                    min(_REPLY_TOKENS, limits.agent_output_tokens),
                    queueing=clock.stopped,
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
        return conversation, Failed(f"It did not finish within the limit of {limits.agent_seconds} seconds.")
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
    return RunStatus.SKIPPED if isinstance(error, Skipped) else RunStatus.FAILED


@dataclass(frozen=True, slots=True)
class Rehearsal:
    conversation: Conversation
    state: DealState  # as the agent left it
    changes: tuple[Change, ...]  # refusals included


async def rehearse(engine: Engine, briefing: Briefing, limits: Limits) -> Rehearsal:
    """Runs an agent in memory, under the same rules as a live run. Raises Unavailable in an outage."""
    scene = Scene(
        briefing.workspace, briefing.playbook, briefing.state, briefing.now, new_id, limits, briefing.timeline
    )
    changes: list[Change] = []

    async def take_turn(conversation: Conversation, reply: Reply, wanted: Sequence[Action]) -> Conversation:
        nonlocal scene
        conversation, made = conversations.take_turn(conversation, scene, reply, wanted)
        scene = scene.after(made)
        changes.extend(made)
        return conversation

    agent_run = conversations.opened(briefing, new_id("agentrun"), new_id("rehearsal"), engine.name)
    opening = Conversation(agent_run, briefing, build_prompt(briefing, limits.timeline_tokens))
    conversation, error = await converse(engine, opening, take_turn, limits)
    if isinstance(error, Unavailable):
        raise error
    if error:
        stopped = conversations.stopped(conversation.agent_run, status_after(error), str(error), error.usage)
        conversation = replace(conversation, agent_run=stopped)
    return Rehearsal(conversation, scene.state, tuple(changes))
