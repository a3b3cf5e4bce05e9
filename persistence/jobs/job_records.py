"""Listing, retrying, restoring and deleting DBOS's records of jobs. These calls block their thread."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import sqlalchemy as sa

from domain.services.ports.jobs import Job
from persistence.jobs.client import JobClient, enqueue_options

if TYPE_CHECKING:
    from dbos import WorkflowStatus

_UNFINISHED = ["ENQUEUED", "PENDING", "DELAYED"]
# A job that gives up ends in ERROR. One that had failed before a restore is CANCELLED.
_FAILED = ["ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
_RESTORED_DELAY_SECONDS = 3600


@dataclass(frozen=True, slots=True)
class FailedJob:
    job: Job
    failed_at: datetime
    cause: str


def unfinished(jobs: JobClient) -> list[Job]:
    """Lists the jobs that are waiting or running, oldest first, as they would have to be enqueued now.

    It leaves out those of a schedule, which come back by themselves.
    """
    records = jobs.client.list_workflows(status=_UNFINISHED, load_output=False)
    records.sort(key=lambda record: (record.created_at, record.workflow_id))
    return [_job(record) for record in records if not record.schedule_name]


def failed(jobs: JobClient) -> list[FailedJob]:
    """Lists the jobs that have failed, oldest first."""
    return [_failed_job(record) for record in jobs.client.list_workflows(status=_FAILED)]


def retry(jobs: JobClient, job_id: str) -> None:
    """Returns a failed job to its queue, with its id and arguments and none of its failures counted."""
    jobs.client.update_workflow_attributes(job_id, None)
    jobs.client.rewind_workflow(job_id)


def enqueue_failed(jobs: JobClient, connection: sa.Connection, failures: Sequence[FailedJob]) -> None:
    """Stores another database's failed jobs. Call `mark_failed` once the transaction has committed.

    Within a transaction DBOS can only enqueue, so they are delayed. If `mark_failed` is never reached, they
    are tried again, and none is lost.
    """
    for failure in failures:
        options = enqueue_options(replace(failure.job, delay_seconds=_RESTORED_DELAY_SECONDS))
        options["attributes"] = {"cause": failure.cause, "failed_at": failure.failed_at.timestamp()}
        jobs.client.enqueue_in_transaction(connection, options, *failure.job.arguments)


def mark_failed(jobs: JobClient, failures: Sequence[FailedJob]) -> None:
    for failure in failures:
        jobs.client.cancel_workflow(failure.job.id)


def succeeded_before(jobs: JobClient, before: datetime, most: int) -> list[str]:
    records = jobs.client.list_workflows(
        status="SUCCESS", completed_before=before.isoformat(), limit=most, load_input=False, load_output=False
    )
    return [record.workflow_id for record in records]


def delete(jobs: JobClient, job_ids: list[str]) -> None:
    jobs.client.delete_workflows(job_ids)


def _job(record: "WorkflowStatus") -> Job:
    arguments = record.input["args"] if record.input else ()
    return Job(
        record.queue_name or "",
        record.name,
        record.workflow_id,
        tuple(arguments),
        record.queue_partition_key,
        max((record.delay_until_epoch_ms or 0) / 1000 - time.time(), 0),
    )


def _failed_job(record: "WorkflowStatus") -> FailedJob:
    restored = record.attributes or {}
    failed_at = restored.get("failed_at", (record.completed_at or 0) / 1000)
    cause = restored.get("cause", str(record.error or f"DBOS ended it as {record.status}."))
    return FailedJob(replace(_job(record), delay_seconds=0), datetime.fromtimestamp(failed_at, UTC), cause)
