"""Finding the job that keeps killing its worker, without blaming the jobs that die beside it."""

import asyncio

from persistence.jobs.running_job import RunningJob

_LONGEST_TURN_SECONDS = 120  # so that a long backtest does not hold up the rest


class Probation:
    """Has the jobs that lost their worker many times take turns, and counts only a crash after a job's turn came."""

    def __init__(self, attempts: int) -> None:
        self._crashes_before_probation = attempts
        self._crashes_on_probation = 2 * attempts  # a worker may also be killed for reasons of its own
        self._waiting = asyncio.Lock()
        self._has_turn: RunningJob | None = None

    async def admits(self, job: RunningJob) -> bool:
        """Waits until the job may start, or returns False if it has crashed too often."""
        starts = await job.starts()
        if starts.crashed < self._crashes_before_probation:
            return True
        if starts.on_probation >= self._crashes_on_probation:
            return False
        async with self._waiting:
            if self._has_turn and self._has_turn.id != job.id:
                await asyncio.wait([self._has_turn.task], timeout=_LONGEST_TURN_SECONDS)
            await job.count_probation_start(starts)
            self._has_turn = job
        return True
