"""Where in a deal's past a draft is replayed, and what it is told there."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from domain.backtests.backtests import ReplayPoint
from domain.common.limits import Limits
from domain.deals.changes import Change
from domain.playbooks import authoring
from domain.playbooks.documents import checked_content
from domain.playbooks.frontmatter import patch_header
from domain.playbooks.playbooks import Agent, Playbook, assemble
from domain.runs import progress
from domain.runs.event_batches import EventBatch, cut_to_budget
from domain.runs.runs import AgentRun, Run, RunStatus
from domain.timeline.events import Event

_ENDED = (RunStatus.SUCCEEDED, RunStatus.FAILED, RunStatus.SKIPPED)


def with_draft(playbook: Playbook, agent: Agent, content: str, limits: Limits) -> Playbook:
    """Returns the playbook as if the draft were saved, and enabled so that a disabled agent can be tested."""
    content = authoring.revised_agent(checked_content(content, limits.document_bytes), agent.document.content)
    draft = replace(agent.document, content=patch_header(content, {"enabled": True}))
    documents = {**playbook.documents, draft.path: draft}
    return assemble(playbook.record, playbook.fields.values(), documents.values())


def conversations_to_replay(
    agent_id: str, runs: Sequence[Sequence[AgentRun]], most: int
) -> list[list[AgentRun]]:
    """Picks the latest conversations to replay from a deal's runs, oldest first.

    An agent with none of its own takes the place of all of a run's agents, from before the first of them
    wrote.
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
) -> ReplayPoint:
    first, start = group[0], starts[group[0].id]
    notes = progress.notes_for(runs[first.run_id], first.agent_id) if progress.is_last(first.part) else ()
    return ReplayPoint(start.position, start.at, first.run_id, first.part, notes, tuple(r.id for r in group))


def whole_timeline_batch(timeline: Sequence[Event], budget: int) -> EventBatch:
    """Returns the batch for a dry run on a deal as it is now: every event that fits the budget is new."""
    whole = EventBatch(max((event.number for event in timeline), default=0))
    return replace(whole, events=tuple(event.number for event in cut_to_budget(timeline, whole, budget)))


def runs_only_for_sellers(playbook: Playbook, agent: Agent) -> bool:
    triggers = playbook.script.triggers
    return {t.scope for t in triggers for ref in t.refs if playbook.agent_for(ref.id) is agent} == {"seller"}
