"""How a run moves on: which agent is next, how it ends, and how long it waits."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from domain.playbooks.playbooks import Agent
from domain.runs.event_batches import AgentCursor, EventBatch, failed
from domain.runs.runs import AgentRun, Cause, Run, RunStatus

FIRST_WAIT_SECONDS = 5
LONGEST_WAIT_SECONDS = 300
NOTHING_TO_DO = "No enabled agent had anything to do."


def merged(earlier: Sequence[Cause], later: Sequence[Cause]) -> tuple[Cause, ...]:
    """Joins two lists of causes without repeats, so that a run that waits long does not keep growing."""
    latest = {(c.kind, c.about, c.agent_ids) if c.about else c: c for c in (*earlier, *later)}
    return tuple(latest.values())


def claimable(unfinished: Sequence[Run], job_id: str) -> Run | None:
    """Returns the run that a job should work on, or None if it has none to do now.

    A queue runs one job of a subject at a time. So a run that is still running on the job's own queue has
    lost its job, while one on the other queue has not, and hands over when it ends.
    """
    own = next((run for run in unfinished if run.job_id == job_id), None)
    running = next((run for run in unfinished if run.status is RunStatus.RUNNING), None)
    if own is None or running is None:
        return own
    return running if running.is_background == own.is_background else None


def follows(other: Run, run: Run) -> bool:
    """Says whether `other` is queued behind `run` on its subject. A seller has one for each playbook."""
    same_work = run.deal_id is not None or other.playbook_id == run.playbook_id
    return other.status is RunStatus.QUEUED and same_work


def is_last(batch: EventBatch) -> bool:
    """Says whether a batch leaves the agent no more new events to read."""
    return not batch.later and batch.piece + 1 == batch.pieces


def notes_for(run: Run, agent_id: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(c.note for c in run.causes if c.note and agent_id in c.agent_ids))


def unserved(causes: Sequence[Cause], done: Sequence[AgentRun]) -> tuple[Cause, ...]:
    """Returns the causes without the agents that have had their turn."""
    served = {r.agent_id for r in done if r.status is not RunStatus.CANCELLED and is_last(r.part)}
    return tuple(replace(c, agent_ids=tuple(id for id in c.agent_ids if id not in served)) for c in causes)


def next_agent(
    agents: Mapping[str, Agent], run: Run, done: Sequence[AgentRun], cursors: Mapping[str, AgentCursor]
) -> Agent | None:
    """Returns the agent whose turn is next, if any.

    All agents take one batch of the new events before any takes the next, so they share its cache.
    """
    named = {agent_id for cause in run.causes for agent_id in cause.agent_ids}
    waiting: list[tuple[int, Agent]] = []
    for agent_id in run.agent_ids:
        agent = agents.get(agent_id)
        own = [r for r in done if r.agent_id == agent_id and r.attempt == run.attempt]
        if agent is None or not agent.header.enabled or (own and own[-1].status is not RunStatus.SUCCEEDED):
            continue
        is_behind = cursors[agent_id].is_behind(run.through) if agent_id in cursors else run.through > 0
        if is_behind or (agent_id in named and not own):
            waiting.append((len(own), agent))
    return min(waiting, key=lambda entry: entry[0])[1] if waiting else None


def after_failure(
    cursor: AgentCursor, batch: EventBatch, now: datetime, last_success: datetime | None
) -> tuple[AgentCursor, int]:
    """Returns the cursor after an agent failed on a batch, and how many events it skips.

    A repeat counts against an event only if some agent has succeeded since it first failed. Until then the
    fault may be the account's or the model's, in a form that we do not recognise.
    """
    since, failed_before = cursor.first_failed_at, set(cursor.failures)
    first_timers = tuple(number for number in batch.events if number not in failed_before)
    others_succeed = since is not None and last_success is not None and last_success >= since
    cursor, skipped = failed(cursor, batch if others_succeed else replace(batch, events=first_timers))
    return replace(cursor, first_failed_at=now if first_timers else since or now), skipped


def final_status(done: Sequence[AgentRun]) -> RunStatus:
    """Works out a run's status from each agent's last conversation.

    One that failed before a wait may have succeeded after it.
    """
    return overall({agent_run.agent_id: agent_run.status for agent_run in done}.values())


def overall(statuses: Collection[RunStatus]) -> RunStatus:
    return next((s for s in (RunStatus.FAILED, RunStatus.SUCCEEDED) if s in statuses), RunStatus.SKIPPED)


def wait_seconds(attempt: int, asked: float | None) -> float:
    return asked or float(min(FIRST_WAIT_SECONDS * 2 ** min(attempt, 10), LONGEST_WAIT_SECONDS))
