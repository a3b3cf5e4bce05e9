"""The hourly deletion of old transcripts, webhook deliveries and records of finished jobs."""

from datetime import timedelta

from dbos import DBOS

from app.jobs.workflows import Queue, current, durable
from app.settings import Settings
from persistence import retention
from persistence.jobs import job_records

_NAME = "retention"
_JOBS_AT_ONCE = 500


def queues(settings: Settings) -> list[Queue]:
    return [Queue(_NAME, worker_concurrency=1)]


async def schedule() -> None:
    await DBOS.apply_schedules_async(
        [{"schedule_name": _NAME, "workflow_fn": _sweep, "schedule": "17 * * * *", "queue_name": _NAME}]
    )


@durable(_NAME, longest_wait_seconds=600)
async def _sweep(*_: object) -> None:
    worker = current()
    database, settings, now = worker.database, worker.settings, worker.ports.store.now()
    await retention.drop_transcripts(database, now - timedelta(days=settings.keep_transcripts_days))
    await retention.drop_deliveries(database, now - timedelta(days=settings.keep_deliveries_days))
    before = (now - timedelta(days=settings.keep_jobs_days)).timestamp()
    while ids := await job_records.finished_before(database, before, _JOBS_AT_ONCE):
        await DBOS.delete_workflows_async(ids)
    await database.wipe_log()
