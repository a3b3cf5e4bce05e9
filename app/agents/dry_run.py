"""Running an agent in memory, for backtests and evaluations."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.agents.loop import converse, status_after
from app.agents.prompt import build_prompt
from app.engines.protocol import EngineUnavailable, Replier
from domain.agents import conversation as conversations
from domain.agents.actions import Action
from domain.agents.briefing import Briefing
from domain.agents.conversation import Conversation
from domain.agents.deal_tools import look_up_ahead
from domain.common.limits import Limits
from domain.common.threads import in_thread
from domain.deals.changes import Change
from domain.deals.context import DealContext
from domain.deals.deals import DealState
from domain.runs.runs import Reply
from domain.timeline.lookups import TimelineLookups
from persistence.engine.ids import new_id


@dataclass(frozen=True, slots=True)
class DryRun:
    conversation: Conversation
    state: DealState  # as the agent left it
    changes: tuple[Change, ...]  # refusals included


async def dry_run_agent(engine: Replier, briefing: Briefing, limits: Limits) -> DryRun:
    """Runs an agent in memory, under the same rules as a live run. Raises Unavailable in an outage."""
    context = DealContext(
        briefing.workspace, briefing.playbook, briefing.state, briefing.now, new_id, limits, briefing.timeline
    )
    context = replace(context, prepared=TimelineLookups(briefing.timeline))
    changes: list[Change] = []

    async def take_turn(conversation: Conversation, reply: Reply, wanted: Sequence[Action]) -> Conversation:
        nonlocal context
        await in_thread(look_up_ahead, context.lookups, wanted)
        conversation, made = conversations.take_turn(conversation, context, reply, wanted)
        context = context.after_turn(made)
        changes.extend(made)
        return conversation

    agent_run = conversations.opened(briefing, new_id("agentrun"), new_id("rehearsal"), engine.info)
    opening = Conversation(agent_run, briefing, build_prompt(briefing, limits.timeline_tokens))
    conversation, error = await converse(engine, opening, take_turn, limits)
    if isinstance(error, EngineUnavailable):
        raise error
    if error:
        stopped = conversations.stopped(conversation.agent_run, status_after(error), str(error), error.usage)
        conversation = replace(conversation, agent_run=stopped)
    return DryRun(conversation, context.state, tuple(changes))
