"""An agent's conversation so far, and when it is over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from domain.agents.actions import Action
from domain.agents.briefing import Briefing, SellerBriefing
from domain.agents.deal_tools import DealToolExecutor
from domain.agents.tool_executor import ToolExecutor
from domain.common.limits import Limits
from domain.common.text import storable
from domain.deals.changes import Change
from domain.deals.context import DealContext
from domain.runs.event_batches import EventBatch
from domain.runs.runs import AgentRun, Prompt, Reply, RunStatus, Turn, Usage
from domain.workspaces.writers import EngineInfo, Writer, WriterKind

# The answer to a reply in prose. It is said once in a conversation.
CALL_A_TOOL = (
    "That reply saved nothing, because it called no tool, and nobody reads it. Make your changes with tool "
    "calls, then call finish. If there is nothing to change, call finish alone."
)
_NO_TOOL_CALLED = "The model answered in prose and called no tool, even when asked again."
_READING_TOOLS = ("read_document", "search_timeline")


@dataclass(frozen=True, slots=True)
class Conversation:
    agent_run: AgentRun
    briefing: Briefing | SellerBriefing
    prompt: Prompt
    turns: tuple[Turn, ...] = ()

    @property
    def is_over(self) -> bool:
        return self.agent_run.status is not RunStatus.RUNNING


def opened(briefing: Briefing | SellerBriefing, id: str, run_id: str, engine: EngineInfo) -> AgentRun:
    """Returns the record of an agent run that is just starting."""
    agent = briefing.agent
    model = engine.only_model or agent.header.model or briefing.workspace.default_model
    agent_run = AgentRun(
        id=id,
        run_id=run_id,
        agent_id=agent.id,
        agent_slug=agent.slug,
        agent_name=agent.name,
        agent_revision=agent.document.revision,
        engine=engine.name,
        model=model if engine.uses_model else None,
        started_at=briefing.now,
        part=EventBatch(0),
    )
    if isinstance(briefing, SellerBriefing):
        return agent_run
    seen = {key: value.revision for key, value in briefing.state.values.items()}
    return replace(agent_run, part=briefing.batch, seen=seen)


def stopped(agent_run: AgentRun, status: RunStatus, cause: str, spent: Usage) -> AgentRun:
    """Returns the agent run as ended early, with the cause and what it had spent."""
    return replace(agent_run, status=status, error=storable(cause), usage=agent_run.usage + spent)


def writer_for(agent_run: AgentRun) -> Writer:
    return Writer(
        WriterKind.AGENT,
        agent_run.agent_name,
        agent_id=agent_run.agent_id,
        agent_slug=agent_run.agent_slug,
        agent_revision=agent_run.agent_revision,
        engine=agent_run.engine,
        run_id=agent_run.run_id,
    )


def take_turn(
    conversation: Conversation, context: DealContext, reply: Reply, wanted: Sequence[Action]
) -> tuple[Conversation, list[Change]]:
    """Carries out a reply's calls on the deal. Returns the conversation after it, and what to store."""
    agent_run, briefing = conversation.agent_run, conversation.briefing
    assert isinstance(briefing, Briefing)
    executor = DealToolExecutor(
        writer=writer_for(agent_run),
        context=context,
        agent=context.playbook.agents.get(briefing.agent.id, briefing.agent),  # its file may have moved
        seen=dict(agent_run.seen),
        new_events=tuple(briefing.new_events),
        reviews=bool(briefing.notes),
        only_history=briefing.only_history,
        users=briefing.users,
    )
    conversation = after_turn(conversation, executor, reply, wanted, context.now, context.limits)
    agent_run = replace(conversation.agent_run, seen=executor.seen)
    return replace(conversation, agent_run=agent_run), executor.changes


def after_turn(
    conversation: Conversation,
    executor: ToolExecutor,
    reply: Reply,
    wanted: Sequence[Action],
    now: datetime,
    limits: Limits,
) -> Conversation:
    """Carries out a reply's calls with `executor`, which keeps what they change."""
    agent_run = conversation.agent_run
    results = executor.take_turn(
        [(call.id, action) for call, action in zip(reply.calls, wanted, strict=True)]
    )
    turn = Turn(agent_run.id, agent_run.turns + 1, now, reply, results)
    agent_run = replace(agent_run, turns=turn.number, usage=agent_run.usage + reply.usage)

    cap = _cap_reached(agent_run, limits)
    if reply.calls:
        is_done = executor.summary is not None and bool(cap or not executor.refusals)
    else:
        is_done = any(map(_did_something, conversation.turns))  # then prose may stand for `finish`
        if any(not earlier.reply.calls for earlier in conversation.turns):
            cap = _NO_TOOL_CALLED
    if is_done:
        summary = executor.summary or storable(reply.text)[:1_000] or None
        agent_run = replace(agent_run, status=RunStatus.SUCCEEDED, summary=summary, finished_at=now)
    elif cap:
        agent_run = replace(agent_run, status=RunStatus.FAILED, error=cap, finished_at=now)
    return replace(conversation, agent_run=agent_run, turns=(*conversation.turns, turn))


def _did_something(turn: Turn) -> bool:
    """Says whether any call of a turn was accepted that does more than read."""
    calls = zip(turn.reply.calls, turn.results, strict=True)
    return any(call.name not in _READING_TOOLS and not result.refused for call, result in calls)


def _cap_reached(agent_run: AgentRun, limits: Limits) -> str | None:
    if agent_run.turns >= limits.agent_turns:
        return f"It did not finish within the limit of {limits.agent_turns} turns."
    if agent_run.usage.output_tokens >= limits.agent_output_tokens:
        return f"It did not finish within the limit of {limits.agent_output_tokens:,} output tokens."
    return None
