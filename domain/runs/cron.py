"""When a cron trigger fires."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from domain.playbooks.playbooks import Agent, Playbook
from domain.playbooks.triggers import Trigger
from domain.runs import dispatch
from domain.workspaces.config import Config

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
    """Groups the cron triggers by their timer's key: playbook, schedule and time zone."""
    grouped: dict[tuple[str, str, str], list[Trigger]] = {}
    for playbook in config.playbooks.values():
        for trigger in _of(playbook):
            key = playbook.id, trigger.schedule or "", trigger.timezone or config.workspace.timezone
            grouped.setdefault(key, []).append(trigger)
    return grouped


def seller_agents(config: Config, timer: CronTimer) -> dict[str, list[Agent]]:
    """Returns, by playbook, the agents that run for sellers on the timer's schedule."""
    return {
        id: agents
        for (id, schedule, zone), triggers in cron_triggers(config).items()
        if (schedule, zone) == (timer.schedule, timer.timezone)
        if (
            agents := dispatch.agents_of(
                config.playbooks[id], [t for t in triggers if t.scope == "seller"], {}
            )
        )
    }


def turn_of(
    config: Config, playbook_id: str, user_id: str, due: Mapping[str, Sequence[Agent]]
) -> list[Agent]:
    """Returns those of one playbook's agents that run for a seller, of all that are `due` for them.

    Agents with one file name would write the same documents about the same deals, so only one of them runs:
    that of the seller's personal playbook, or else of the default, or else of the oldest.
    """

    def rank(id: str) -> tuple[bool, bool, str]:
        return config.playbooks[id].record.user_id != user_id, id != config.workspace.default_playbook_id, id

    taken = {agent.slug for id, agents in due.items() if rank(id) < rank(playbook_id) for agent in agents}
    return [agent for agent in due.get(playbook_id, ()) if agent.slug not in taken]


def next_firing(schedule: str, timezone: str, after: datetime) -> datetime:
    """Returns when a schedule next fires, by the zone's wall clock.

    A time that a clock change skips fires that much later, and a time that it repeats fires only the first
    time.
    """
    from croniter import croniter

    zone = ZoneInfo(timezone)
    times = croniter(schedule, after.astimezone(zone).replace(tzinfo=None) - _LONGEST_CLOCK_CHANGE)
    while True:
        on_the_wall: datetime = times.get_next(datetime)
        if (moment := on_the_wall.replace(tzinfo=zone, fold=0).astimezone(UTC)) > after:
            return moment


def _of(playbook: Playbook) -> list[Trigger]:
    return [trigger for trigger in playbook.script.triggers if trigger.type == "cron"]
