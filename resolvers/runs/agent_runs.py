"""One agent's part in a run, down to its requests and tool calls."""

from datetime import datetime

import strawberry
from strawberry.scalars import JSON

from domain.common.text import estimate_tokens
from domain.runs import runs
from domain.runs.runs import RunStatus
from domain.services.runs import prompts
from domain.workspaces.writers import EngineName
from resolvers.core.base import Node, doc, object_type, resolver
from resolvers.core.context import Info
from resolvers.core.numbers import capped


@object_type
class TokenCounts:
    """What model calls used, discarded attempts included. Each count stops at 2,147,483,647, the largest Int."""

    input: int = doc("Neither read from the cache nor written to it.")
    cache_write: int = doc("Input that was written to the cache.")
    cache_read: int = doc("Input that was read from the cache.")
    output: int = doc("What the model wrote.")

    @staticmethod
    def of(usage: runs.Usage) -> "TokenCounts":
        return TokenCounts(
            input=capped(usage.input_tokens),
            cache_write=capped(usage.cache_write_tokens),
            cache_read=capped(usage.cache_read_tokens),
            output=capped(usage.output_tokens),
        )


@object_type
class CostEstimate:
    """What some work should cost at list prices, if each agent needs one model call."""

    model_calls: int = doc("Zero with the local engine.")
    cost_usd: float | None = doc("Null if a model's price is unknown.")

    @staticmethod
    def of(usage: runs.Usage) -> "CostEstimate":
        return CostEstimate(model_calls=capped(usage.model_calls), cost_usd=usage.cost_usd)


@object_type
class AgentPrompt:
    """The text of an agent's first request, in the order that the model gets it."""

    system: str = doc("The server's rules, and the playbook's prose and context documents.")
    timeline: list[str] = doc("The events or, in a seller's run, the deals, cut to the budget.")
    brief: str = doc("What is new, the deal's fields and tasks, and the agent's own document.")

    @resolver
    def estimated_tokens(self) -> int:
        """At four bytes a token, without the tool schemas."""
        return estimate_tokens("".join([self.system, *self.timeline, self.brief]))

    @staticmethod
    def of(prompt: runs.Prompt) -> "AgentPrompt":
        return AgentPrompt(system=prompt.system, timeline=list(prompt.timeline), brief=prompt.brief)


@object_type
class ToolCall:
    """A call that an agent made, and its answer."""

    name: str = doc("The tool.")
    input: JSON | None = doc("As the agent gave it.")
    result: str = doc("What the agent was told.")
    refused: bool = doc("Whether it was refused, in whole or in part.")


@object_type
class Turn:
    """One reply of the engine, carried out."""

    number: int = doc("From 1.")
    at: datetime = doc("When it was committed.")
    seconds: float = doc("Since the turn before, or since the agent started.")
    text: str = doc("What the model said beside its calls.")
    tool_calls: list[ToolCall] = doc("In the order that they were carried out.")
    tokens: TokenCounts = doc("What the reply took.")
    model_calls: int = doc("More than one if attempts were discarded.")
    cost_usd: float | None = doc("At list prices. Null if the model's price is unknown.")

    @staticmethod
    def of(turn: runs.Turn, since: datetime) -> "Turn":
        reply = turn.reply
        return Turn(
            number=turn.number,
            at=turn.at,
            seconds=(turn.at - since).total_seconds(),
            text=reply.text,
            tool_calls=[
                ToolCall(name=call.name, input=call.input, result=result.text, refused=result.refused)
                for call, result in zip(reply.calls, turn.results, strict=True)
            ],
            tokens=TokenCounts.of(reply.usage),
            model_calls=capped(reply.usage.model_calls),
            cost_usd=reply.usage.cost_usd,
        )


@object_type
class AgentRun(Node):
    """One agent's part in a run. New events past the timeline budget take it several."""

    agent_id: strawberry.ID = doc("The agent, which may have been deleted since.")
    agent_name: str = doc("The agent's file name, such as `strategist`.")
    agent_label: str = doc("The agent's name for display.")
    agent_revision: int = doc("Of the document that it followed.")
    status: RunStatus = doc("SKIPPED if the engine had nothing to go on.")
    engine: EngineName = doc("What drove it.")
    model: str | None = doc("Null with the local engine.")
    new_events: int = doc("How many events were new to it.")
    summary: str | None = doc("The agent's own account of what it did.")
    error: str | None = doc("Why it failed or was skipped.")
    model_calls: int = doc("Retries included.")
    tokens: TokenCounts = doc("Over all its model calls.")
    cost_usd: float | None = doc("At list prices. Null if the model's price is unknown.")
    started_at: datetime = doc("When it started.")
    finished_at: datetime | None = doc("Null until it ends.")
    seconds: float | None = doc("From its start to its end.")
    record: strawberry.Private[runs.AgentRun]

    @resolver
    async def request(self, info: Info) -> AgentPrompt | None:
        """Its first request. Each later one is this, followed by the turns so far."""
        texts = await info.context.records(runs.PromptText, "run_id", self.record.run_id)
        if not texts or not self.record.prompt_keys:
            return None
        prompt = prompts.assembled(self.record, texts)
        return AgentPrompt.of(prompt)

    @resolver
    async def turns(self, info: Info) -> list[Turn]:
        """Oldest first."""
        turns = await info.context.records(runs.Turn, "agent_run_id", self.id)
        return list(map(Turn.of, turns, [self.started_at, *(turn.at for turn in turns)]))

    @staticmethod
    def of(agent_run: runs.AgentRun) -> "AgentRun":
        ended = agent_run.finished_at
        return AgentRun(
            id=agent_run.id,
            agent_id=strawberry.ID(agent_run.agent_id),
            agent_name=agent_run.agent_slug,
            agent_label=agent_run.agent_name,
            agent_revision=agent_run.agent_revision,
            status=agent_run.status,
            engine=agent_run.engine,
            model=agent_run.model,
            new_events=len(agent_run.part.events),
            summary=agent_run.summary,
            error=agent_run.error,
            model_calls=capped(agent_run.usage.model_calls),
            tokens=TokenCounts.of(agent_run.usage),
            cost_usd=agent_run.usage.cost_usd,
            started_at=agent_run.started_at,
            finished_at=ended,
            seconds=(ended - agent_run.started_at).total_seconds() if ended else None,
            record=agent_run,
        )
