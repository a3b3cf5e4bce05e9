"""Which agents run when a person asks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from domain.common.errors import Invalid, found
from domain.deals.deals import DealState, FieldValue
from domain.playbooks.playbooks import Agent, Playbook
from domain.runs import dispatch, progress
from domain.runs.runs import AgentRun, Cause, CauseKind, Run, RunStatus
from domain.timeline.events import EventKind

_GO_OVER = (
    "Go over the deal as it now stands. Write again or remove whatever of yours no longer holds, and write your "
    "assessment if you keep one. Draft nothing new on this account."
)
_REVIEW = (
    "A person asked for this run. Whether or not any event is new to you, go over the deal as it stands, "
    "and fill in or correct what is yours."
)


def named(playbook: Playbook, agent_ids: Sequence[str]) -> list[Agent]:
    agents = [found(playbook.agents.get(id), "agent in this playbook", "agent_ids") for id in agent_ids]
    if not agents:
        raise Invalid("Name at least one agent, or leave out the list.", "agent_ids")
    if disabled := [agent.name for agent in agents if not agent.header.enabled]:
        raise Invalid(f"{disabled[0]} is disabled.", "agent_ids")
    return agents


def agents_on(playbook: Playbook, state: DealState, agent_ids: Sequence[str] | None) -> list[Agent]:
    """Returns the agents that a manual run starts on a deal.

    They are those of `agent_ids` that the playbook has, whatever its triggers say, or else all that an event
    could run on this deal.
    """
    if agent_ids is None:
        return dispatch.agents_for_events(playbook, list(EventKind), state.values)
    return dispatch.plan(playbook, [Cause(CauseKind.MANUAL, agent_ids=tuple(agent_ids))], state.values)


def agents_for_seller(playbook: Playbook, agent_ids: Sequence[str] | None) -> list[Agent]:
    if agent_ids is not None:
        return named(playbook, agent_ids)
    return dispatch.agents_of(playbook, [t for t in playbook.script.triggers if t.scope == "seller"], {})


def review_by(agents: Sequence[Agent], *, by_triggers: bool, background: bool = False) -> Cause:
    ids = tuple(agent.id for agent in agents)
    return Cause(
        CauseKind.MANUAL, agent_ids=ids, note=_REVIEW, background=background, by_triggers=by_triggers
    )


def correction(playbook: Playbook, state: DealState, what_changed: str, *, background: bool) -> Cause | None:
    """Asks the deal's agents to go over it again, since something that they relied on has changed."""
    ids = tuple(agent.id for agent in agents_on(playbook, state, None))
    note = f"{what_changed} {_GO_OVER}"
    cause = Cause(CauseKind.CORRECTION, agent_ids=ids, note=note, background=background, by_triggers=True)
    return cause if ids else None


def causes_of_retry(
    playbook: Playbook, run: Run, done: Sequence[AgentRun], values: Mapping[str, FieldValue]
) -> list[Cause]:
    """Returns a retry's causes: the agents that did not finish, with what each was told the first time."""
    ended = (RunStatus.SUCCEEDED, RunStatus.SKIPPED)
    last = {agent_run.agent_id: agent_run for agent_run in done}
    finished = {id for id, r in last.items() if r.status in ended and progress.is_last(r.part)}
    planned = run.agent_ids or tuple(agent.id for agent in dispatch.plan(playbook, run.causes, values))
    left = tuple(id for id in planned if id not in finished and id in playbook.agents)
    told = (
        replace(cause, agent_ids=tuple(id for id in cause.agent_ids if id in left), background=False)
        for cause in run.causes
    )
    return [*(c for c in told if c.agent_ids), Cause(CauseKind.MANUAL, agent_ids=left)] if left else []
