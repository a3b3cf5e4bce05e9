"""What reading a file of mail, calls, notes or meetings gives."""

from dataclasses import dataclass
from datetime import datetime

from domain.events import NewEvent


@dataclass(frozen=True, slots=True)
class ReadOptions:
    timezone: str = "UTC"  # for times that a file gives without a zone
    at: datetime | None = None  # when a call or a note happened, or a mail that has no date


@dataclass(frozen=True, slots=True)
class ReadEvent:
    location: str  # the file's name and, if it holds several, the place in it
    event: NewEvent


@dataclass(frozen=True, slots=True)
class Skipped:
    """Read well, and not worth keeping: bulk mail, an automatic reply, a bounce."""

    location: str
    reason: str


@dataclass(frozen=True, slots=True)
class Problem:
    location: str
    message: str


Outcome = ReadEvent | Skipped | Problem
