"""Where in a deal's past a draft is replayed, and what it is told there."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from domain import authoring, parts
from domain.backtests.records import Point
from domain.briefing import Briefing
from domain.changes import Change
from domain.deals import DealState
from domain.documents import checked_content
from domain.events import Event
from domain.frontmatter import patch_header
from domain.limits import Limits
from domain.playbooks import Agent, Config, Playbook, assemble
from domain.runs import AgentRun, Run, RunStatus

_ENDED = (RunStatus.SUCCEEDED, RunStatus.FAILED, RunStatus.SKIPPED)


def with_draft(playbook: Playbook, agent: Agent, content: str, limits: Limits) -> Playbook:
    """As if the draft were saved and enabled: an agent is worth testing before it is switched on."""
    content = authoring.revised_agent(checked_content(content, limits.document_bytes), agent.document.content)
    draft = replace(agent.document, content=patch_header(content, {"enabled": True}))
    documents = {**playbook.documents, draft.path: draft}
    return assemble(playbook.record, playbook.fields.values(), documents.values())


def stand_ins(agent_id: str, runs: Sequence[Sequence[AgentRun]], most: int) -> list[list[AgentRun]]:
    """The latest conversations to replay, oldest first, out of those of each of a deal's runs.

    An agent with none of its own stands in for all of a run's agents, from before the first of them wrote.
    """
    ended = [[agent_run for agent_run in run if agent_run.status in _ENDED] for run in runs]
    if own := [[agent_run] for run in ended for agent_run in run if agent_run.agent_id == agent_id]:
        return own[-most:]
    groups: dict[object, list[AgentRun]] = {}
    for agent_run in (agent_run for run in ended for agent_run in run):
        part = agent_run.part
        groups.setdefault((agent_run.run_id, part.through, part.later, part.piece), []).append(agent_run)
    return list(groups.values())[-most:]


def point_of(
    group: Sequence[AgentRun], runs: Mapping[str, Run], starts: Mapping[str | None, Change]
) -> Point:
    first, start = group[0], starts[group[0].id]
    notes = tuple(c.note for c in runs[first.run_id].causes if c.note and first.agent_id in c.agent_ids)
    return Point(start.position, start.at, first.run_id, first.part, notes, tuple(r.id for r in group))


def briefing_at(
    point: Point | None,
    config: Config,
    playbook: Playbook,
    agent_id: str,
    state: DealState,
    timeline: Sequence[Event],
    now: datetime,
    limits: Limits,
) -> Briefing:
    """`state` and `timeline` are as they were known at the point. With no point, all that fits is new."""
    if point:
        part, now, notes = point.part, point.at, point.notes
    else:
        whole = parts.Part(max((event.number for event in timeline), default=0))
        shown = parts.cut_to_budget(timeline, whole, limits.timeline_tokens)
        part, notes = replace(whole, events=tuple(event.number for event in shown)), ()
    seller, agent = config.users.get(state.deal.seller_id or ""), playbook.agents[agent_id]
    return Briefing(
        config.workspace, playbook, agent, seller, state, parts.visible(timeline, part), part, now, notes
    )
