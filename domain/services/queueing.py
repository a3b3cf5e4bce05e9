"""Asking for a run. A subject has at most one queued, which later causes join."""

from dataclasses import replace

from domain.runs import Cause, Run, RunStatus
from domain.services.ports import RUN_QUEUE, Job, Transaction

RUN_WORKFLOW = "run"


async def queued_run(
    tx: Transaction, playbook_id: str, deal_id: str | None, user_id: str | None
) -> Run | None:
    where = {"deal_id": deal_id} if deal_id else {"user_id": user_id, "playbook_id": playbook_id}
    return next(iter(await tx.find(Run, status=RunStatus.QUEUED, **where)), None)


async def request_run(
    tx: Transaction, cause: Cause, playbook_id: str, *, deal_id: str | None = None, user_id: str | None = None
) -> Run:
    """The transaction must hold the subject's lock."""
    run = await queued_run(tx, playbook_id, deal_id, user_id)
    if run is None:
        run = Run(tx.new_id("run"), playbook_id, deal_id, user_id, (cause,), tx.now)
        enqueue(tx, run)
    elif cause not in run.causes:
        run = replace(run, causes=(*run.causes, cause))
        tx.save(run)
    return run


def enqueue(tx: Transaction, run: Run, delay_seconds: float = 0) -> None:
    tx.save(run)
    tx.enqueue(
        Job(
            RUN_QUEUE,
            RUN_WORKFLOW,
            id=tx.new_id("job"),
            arguments=(tx.config.workspace.id, run.subject_id, run.id),
            partition=run.subject_id,
            delay_seconds=delay_seconds,
            background=all(cause.background for cause in run.causes),
        )
    )
