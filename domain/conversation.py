"""An agent's conversation so far, and when it is over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.actions import Action
from domain.briefing import Briefing
from domain.changes import Change
from domain.limits import Limits
from domain.runs import AgentRun, Prompt, Reply, RunStatus, Turn, Usage
from domain.scene import Scene
from domain.text import storable
from domain.workbench import Workbench
from domain.writers import EngineName, Writer, WriterKind


@dataclass(frozen=True, slots=True)
class Conversation:
    agent_run: AgentRun
    briefing: Briefing
    prompt: Prompt
    turns: tuple[Turn, ...] = ()

    @property
    def is_over(self) -> bool:
        return self.agent_run.status is not RunStatus.RUNNING


def opened(briefing: Briefing, id: str, run_id: str, engine: EngineName) -> AgentRun:
    agent = briefing.agent
    model = agent.header.model or briefing.workspace.default_model
    return AgentRun(
        id=id,
        run_id=run_id,
        agent_id=agent.id,
        agent_slug=agent.slug,
        agent_name=agent.name,
        agent_revision=agent.document.revision,
        engine=engine,
        model=None if engine is EngineName.LOCAL else model,
        started_at=briefing.now,
        part=briefing.part,
        seen={key: value.revision for key, value in briefing.state.values.items()},
    )


def stopped(agent_run: AgentRun, status: RunStatus, cause: str, spent: Usage) -> AgentRun:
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
    conversation: Conversation, scene: Scene, reply: Reply, wanted: Sequence[Action]
) -> tuple[Conversation, list[Change]]:
    """Carries out a reply's calls on `scene`. Returns the conversation after it, and what to store."""
    agent_run, briefing = conversation.agent_run, conversation.briefing
    bench = Workbench(
        scene, briefing.agent, writer_for(agent_run), dict(agent_run.seen), briefing.only_history
    )
    results = bench.take_turn([(call.id, action) for call, action in zip(reply.calls, wanted, strict=True)])
    turn = Turn(agent_run.id, agent_run.turns + 1, scene.now, reply, results)
    agent_run = replace(agent_run, seen=bench.seen, turns=turn.number, usage=agent_run.usage + reply.usage)

    cap = _cap_reached(agent_run, scene.limits)
    if not reply.calls or (bench.summary is not None and (cap or not bench.refusals)):
        summary = bench.summary or storable(reply.text)[:1_000] or None
        agent_run = replace(agent_run, status=RunStatus.SUCCEEDED, summary=summary, finished_at=scene.now)
    elif cap:
        agent_run = replace(agent_run, status=RunStatus.FAILED, error=cap, finished_at=scene.now)
    return replace(conversation, agent_run=agent_run, turns=(*conversation.turns, turn)), bench.changes


def _cap_reached(agent_run: AgentRun, limits: Limits) -> str | None:
    if agent_run.turns >= limits.agent_turns:
        return f"It did not finish within the limit of {limits.agent_turns} turns."
    if agent_run.usage.output_tokens >= limits.agent_output_tokens:
        return f"It did not finish within the limit of {limits.agent_output_tokens:,} output tokens."
    return None
