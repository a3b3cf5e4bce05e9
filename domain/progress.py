"""How a run moves on: which agent is next, how it ends, and how long it waits."""

from collections.abc import Mapping, Sequence

from domain.parts import Place
from domain.playbooks import Agent, Playbook
from domain.runs import AgentRun, Run, RunStatus

FIRST_WAIT_SECONDS = 5
LONGEST_WAIT_SECONDS = 300


def next_agent(
    playbook: Playbook, run: Run, done: Sequence[AgentRun], places: Mapping[str, Place]
) -> Agent | None:
    """All agents take one part of the new events before any takes the next, so they share its cache."""
    named = {agent_id for cause in run.causes for agent_id in cause.agent_ids}
    waiting: list[tuple[int, Agent]] = []
    for agent_id in run.agent_ids:
        agent = playbook.agents.get(agent_id)
        own = [r for r in done if r.agent_id == agent_id and r.attempt == run.attempt]
        if agent is None or not agent.header.enabled or (own and own[-1].status is not RunStatus.SUCCEEDED):
            continue
        is_behind = places[agent_id].is_behind(run.through) if agent_id in places else run.through > 0
        if is_behind or (agent_id in named and not own):
            waiting.append((len(own), agent))
    return min(waiting, key=lambda entry: entry[0])[1] if waiting else None


def final_status(done: Sequence[AgentRun]) -> RunStatus:
    statuses = {agent_run.status for agent_run in done}
    return next((s for s in (RunStatus.FAILED, RunStatus.SUCCEEDED) if s in statuses), RunStatus.SKIPPED)


def wait_seconds(attempt: int, asked: float | None) -> float:
    return asked or float(min(FIRST_WAIT_SECONDS * 2 ** min(attempt, 10), LONGEST_WAIT_SECONDS))
