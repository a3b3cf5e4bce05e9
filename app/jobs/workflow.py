"""What a workflow is made of, and what it is given to work with."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from app.engines.protocol import Replier
from app.jobs.leases import LeaseWatch
from app.settings import Settings
from domain.services.ports import Ports
from persistence.engine.database import Database
from persistence.jobs.client import JobClient
from persistence.jobs.running_job import RunningJob


@dataclass(frozen=True, slots=True)
class JobContext:
    job: RunningJob
    settings: Settings
    ports: Ports
    engine: Replier
    leases: LeaseWatch
    database: Database
    jobs: JobClient
    wake: Callable[[str], None]  # has a queue look for jobs now

    def wake_afterwards(self, queue: str) -> None:
        """Spares the job that waits for this one's slot or partition the wait for a poll."""
        self.job.task.add_done_callback(lambda _: self.wake(queue))


@dataclass(frozen=True, slots=True)
class Workflow:
    """Says how to do one kind of job. Its name and its arguments are stored with each job, so never change them.

    Each function is called with what is noted beside it, then the job's arguments, and must be safe to repeat.
    """

    name: str
    run: Callable[..., Awaitable[None]]  # (context): does the job
    give_up: Callable[..., Awaitable[None]] | None = None  # (context, cause): shows users that it has failed
    reopen: Callable[..., Awaitable[None]] | None = None  # (ports): undoes `give_up`, before it is retried
    longest_wait_seconds: float = 10  # between two attempts
    schedule: str | None = None  # in cron's syntax, for a job that nothing else enqueues
