"""What `dealwright doctor` reports of each thing that it checks."""

from dataclasses import dataclass
from enum import StrEnum


class Level(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "FAULT"


@dataclass(frozen=True, slots=True)
class CheckResult:
    level: Level
    text: str
    remedy: str | None = None
