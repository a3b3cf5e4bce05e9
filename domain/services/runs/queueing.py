"""Asking for a run. A subject has at most one queued, which later causes join."""

from collections.abc import Sequence
from dataclasses import replace

from domain.agents.conversation import writer_for
from domain.deals.changes import Change, ChangeKind
from domain.runs import progress
from domain.runs.runs import AgentRun, Cause, CauseKind, Run, RunStatus
from domain.services.ports.jobs import Job
from domain.services.ports.store import Transaction

RUN_WORKFLOW = "run"
RUN_QUEUE = "runs"
# DBOS picks a queue's partitions at random, whatever their jobs' priority. So work that must yield to
# live events has a queue, and slots, of its own.
BACKGROUND_RUN_QUEUE = "background-runs"


async def unfinished_runs(tx: Transaction, subject_id: str) -> list[Run]:
    unfinished = [RunStatus.RUNNING, RunStatus.QUEUED]
    if subject_id.startswith("deal_"):
        return await tx.runs.find(deal_id=subject_id, status=unfinished)
    return await tx.runs.find(user_id=subject_id, status=unfinished)


async def queued_run(
    tx: Transaction, playbook_id: str, deal_id: str | None, user_id: str | None
) -> Run | None:
    if deal_id:
        queued = await tx.runs.find(deal_id=deal_id, status=RunStatus.QUEUED)
    else:
        queued = await tx.runs.find(user_id=user_id or "", playbook_id=playbook_id, status=RunStatus.QUEUED)
    return next(iter(queued), None)


async def request_run(
    tx: Transaction, cause: Cause, playbook_id: str, *, deal_id: str | None = None, user_id: str | None = None
) -> Run:
    """Queues a run, or adds the cause to the one that is queued. The transaction must lock the deal or user."""
    queued = await queued_run(tx, playbook_id, deal_id, user_id)
    return _joined(tx, queued or Run(tx.new_id("run"), playbook_id, deal_id, user_id, (), tx.now), cause)


async def request_runs(tx: Transaction, wanted: Sequence[tuple[str, str, Cause]]) -> None:
    """Requests runs on many locked deals, each given as its id, its playbook's id and the cause."""
    deal_ids = [deal_id for deal_id, _, _ in wanted]
    queued = {run.deal_id: run for run in await tx.runs.find(deal_id=deal_ids, status=RunStatus.QUEUED)}
    for deal_id, playbook_id, cause in wanted:
        run = queued.get(deal_id) or Run(tx.new_id("run"), playbook_id, deal_id, None, (), tx.now)
        queued[deal_id] = _joined(tx, run, cause)


def enqueue(tx: Transaction, run: Run, delay_seconds: float = 0) -> Run:
    """Gives the run a new job. Any that it had before will find nothing to do."""
    job_id, queue = tx.new_id("job"), BACKGROUND_RUN_QUEUE if run.is_background else RUN_QUEUE
    tx.save(run := replace(run, job_id=job_id))
    tx.enqueue(
        Job(
            queue,
            RUN_WORKFLOW,
            id=job_id,
            arguments=(tx.config.workspace.id, run.subject_id, job_id, queue),
            partition=run.subject_id,
            delay_seconds=delay_seconds,
        )
    )
    return run


def hand_over(tx: Transaction, run: Run, unfinished: Sequence[Run]) -> None:
    """Gives a new job to a run that waited behind `run` on the other queue: its own may have come and left."""
    for other in unfinished:
        if other.status is RunStatus.QUEUED and other.is_background != run.is_background:
            enqueue(tx, other)


def end_run(tx: Transaction, run: Run, status: RunStatus, note: str | None = None) -> Run:
    tx.save(run := replace(run, status=status, note=note, lease=None, finished_at=tx.now))
    tx.log(run_change(run, ChangeKind.RUN_FINISHED, note or f"Run {status.lower()}"))
    return run


def run_change(run: Run, kind: ChangeKind, message: str, agent_run: AgentRun | None = None) -> Change:
    return Change(
        kind,
        message,
        writer=writer_for(agent_run) if agent_run else None,
        deal_id=run.deal_id,
        user_id=run.user_id,
        run_id=run.id,
        agent_run_id=agent_run.id if agent_run else None,
    )


def _joined(tx: Transaction, queued: Run, cause: Cause) -> Run:
    run = replace(queued, causes=progress.merged(queued.causes, [cause]))
    is_awaited = cause.kind is CauseKind.MANUAL and run.attempt > 0  # a person does not sit out its wait
    if run.job_id is None or run.is_background != queued.is_background or is_awaited:
        return enqueue(tx, run)
    if run != queued:
        tx.save(run)
    return run
