"""Returning jobs to their queues when no worker is working on them any more."""

import asyncio
import logging
from collections.abc import Callable

from dbos import DBOS

from persistence.engine.faults import summary
from persistence.jobs.client import JobClient
from persistence.jobs.heartbeat import WorkerHeartbeat

_LOOK_SECONDS = 0.1  # a look costs nothing unless there is something to do
_WAIT_AFTER_FAULT_SECONDS = 1

log = logging.getLogger(__name__)


class JobRecovery:
    """Requeues dead workers' jobs, and this worker's own whose end DBOS could not record."""

    def __init__(self, heartbeat: WorkerHeartbeat, on_requeue: Callable[[], None]) -> None:
        self._heartbeat, self._on_requeue = heartbeat, on_requeue
        self._in_doubt: set[str] = set()

    def check_end_of(self, job_id: str) -> None:
        """Has the job requeued if it still counts as running, which would block its partition for good."""
        self._in_doubt.add(job_id)

    async def keep_recovering(self) -> None:
        """Runs until it is cancelled."""
        while True:
            try:
                if count := await self._requeue_from_dead_workers() + await self._requeue_unrecorded():
                    log.warning("Requeued %d jobs that had lost their worker", count)
                    self._on_requeue()
            except Exception as error:
                log.warning("Cannot requeue jobs: %s", summary(error))
                await asyncio.sleep(_WAIT_AFTER_FAULT_SECONDS)
            await asyncio.sleep(_LOOK_SECONDS)

    async def _requeue_from_dead_workers(self) -> int:
        dead = self._heartbeat.take_dead_workers()
        return len(await DBOS.recover_workflows_async(dead)) if dead else 0

    async def _requeue_unrecorded(self) -> int:
        if not (in_doubt := list(self._in_doubt)):
            return 0
        unrecorded = await DBOS.list_workflows_async(
            workflow_ids=in_doubt, status="PENDING", executor_id=DBOS.executor_id, load_output=False
        )
        if unrecorded:
            await DBOS.resume_workflows_async([record.workflow_id for record in unrecorded])
        self._in_doubt.difference_update(in_doubt)
        return len(unrecorded)


def hand_back(jobs: JobClient, worker_id: str) -> None:
    """Requeues a stopping worker's jobs, so that they neither wait to be recovered nor count a crash."""
    held = jobs.client.list_workflows(status="PENDING", executor_id=worker_id, load_output=False)
    if held:
        jobs.client.resume_workflows([record.workflow_id for record in held])
