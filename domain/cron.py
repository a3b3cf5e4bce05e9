"""When a cron trigger fires."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from domain.playbooks import Config, Playbook
from domain.triggers import Trigger

_LONGEST_CLOCK_CHANGE = timedelta(hours=2)


@dataclass(frozen=True, slots=True)
class CronTimer:
    """The next firing of a playbook's cron triggers that share a schedule and a zone."""

    id: str  # of its job too
    playbook_id: str
    schedule: str
    timezone: str
    due_at: datetime
    done_through: str = ""  # the id of the last deal for which it has fired

    @property
    def key(self) -> tuple[str, str, str]:
        return self.playbook_id, self.schedule, self.timezone


def cron_triggers(config: Config) -> dict[tuple[str, str, str], list[Trigger]]:
    """By the key of their timer."""
    grouped: dict[tuple[str, str, str], list[Trigger]] = {}
    for playbook in config.playbooks.values():
        for trigger in _of(playbook):
            key = playbook.id, trigger.schedule or "", trigger.timezone or config.workspace.timezone
            grouped.setdefault(key, []).append(trigger)
    return grouped


def next_firing(schedule: str, timezone: str, after: datetime) -> datetime:
    """By the zone's wall clock. A time that a clock change skips fires that much later, and a time that it
    repeats fires only the first time."""
    from croniter import croniter

    zone = ZoneInfo(timezone)
    times = croniter(schedule, after.astimezone(zone).replace(tzinfo=None) - _LONGEST_CLOCK_CHANGE)
    while True:
        on_the_wall: datetime = times.get_next(datetime)
        if (moment := on_the_wall.replace(tzinfo=zone, fold=0).astimezone(UTC)) > after:
            return moment


def _of(playbook: Playbook) -> list[Trigger]:
    return [trigger for trigger in playbook.script.triggers if trigger.type == "cron"]
