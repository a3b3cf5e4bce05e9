"""Work that a transaction leaves for a worker."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Job:
    """A call of a durable workflow, by name. It is enqueued only if its transaction commits."""

    queue: str
    workflow: str
    id: str
    arguments: tuple[str, ...]  # ids only, so that the queue's records hold no customer text
    partition: str | None = None
    delay_seconds: float = 0
