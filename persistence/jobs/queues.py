"""The settings of a queue."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Queue:
    name: str
    worker_concurrency: int
    partition_concurrency: int | None = None  # set it if, and only if, its jobs name a partition
    poll_seconds: float = 1  # for delayed jobs, and for jobs from processes that cannot wake this one
