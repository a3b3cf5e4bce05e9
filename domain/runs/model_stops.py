"""Holding back calls to a model while the account's fault, such as an empty balance, makes them all fail."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from domain.runs.progress import wait_seconds

SUBJECT = "model stops"  # what its transactions lock
# Waiting work is woken long before this. It is only a safety net.
WAIT_SECONDS = 3_600

_TRIAL = timedelta(seconds=30)  # a refusal comes well within this
_GRACE = timedelta(seconds=10)


@dataclass(frozen=True, slots=True)
class ModelStop:
    """A record that a workspace's calls to a model are being refused.

    Until `next_try_at` no call is made. Then one is, as a trial, whose success deletes the record.
    """

    model: str  # as agents name it
    cause: str
    since: datetime
    next_try_at: datetime | None  # None while nothing waits for the model, so the next call is the trial
    trials: int = 0

    def is_due(self, now: datetime) -> bool:
        return self.next_try_at is None or self.next_try_at <= now

    def is_overdue(self, now: datetime) -> bool:
        """Says whether nothing has taken the trial, as when the agents have been given another model."""
        return self.next_try_at is not None and self.next_try_at + _GRACE <= now


def on_trial(stop: ModelStop, now: datetime) -> ModelStop:
    return replace(stop, next_try_at=now + _TRIAL, trials=stop.trials + 1)


def refused(stop: ModelStop | None, model: str, cause: str, now: datetime) -> ModelStop:
    """Returns the stop after a refusal. Each trial that fails doubles the wait for the next, up to a limit."""
    since, trials = (stop.since, stop.trials) if stop else (now, 0)
    return ModelStop(model, cause, since, now + timedelta(seconds=wait_seconds(trials, None)), trials)
