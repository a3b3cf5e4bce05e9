"""When a deal's meetings take place, and when its before-meeting triggers fire."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from domain.playbooks.playbooks import Playbook
from domain.playbooks.triggers import MOST_MINUTES
from domain.timeline.events import Event, Meeting

HORIZON = timedelta(days=370)  # how far ahead a series is worked out at one time
ANY_TIME = datetime(9999, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One time at which a meeting takes place. A series has many."""

    start: datetime
    end: datetime | None
    meeting: Meeting  # the series itself, or the change that took this occurrence's place


# Those that start after the first time and no later than the second, earliest first, without the cancelled.
Occurrences = Callable[[Sequence[Meeting], datetime, datetime], Sequence[Occurrence]]


@dataclass(frozen=True, slots=True)
class Appointment:
    """One occurrence of a meeting, with the calendar event that describes it."""

    event: Event
    start: datetime
    end: datetime | None
    all_day: bool

    @property
    def name(self) -> str:
        """The meeting's uid, or else its event's id."""
        return (self.event.meeting and self.event.meeting.uid) or self.event.id

    @property
    def attendees(self) -> str:
        return ", ".join(person.label for person in self.event.participants[:20])


@dataclass(frozen=True, slots=True)
class Reminder:
    start: datetime  # of the meeting, so one that is moved is prepared for again
    minutes: int
    meeting: str  # its appointment's name

    @property
    def at(self) -> datetime:
        return self.start - timedelta(minutes=self.minutes)


@dataclass(frozen=True, slots=True)
class MeetingTimer:
    """A deal has one while it may have a meeting ahead."""

    deal_id: str
    playbook_id: str
    minutes: tuple[int, ...]  # of the playbook's triggers, when it was set
    due_at: datetime
    job_id: str
    fired: tuple[Reminder, ...]  # for meetings that are still to take place


def appointments(
    events: Sequence[Event], after: datetime, until: datetime, occurrences: Occurrences
) -> list[Appointment]:
    """Of one deal's events."""
    meetings = [event.meeting for event in events if event.meeting]
    event_of = {id(event.meeting): event for event in events}
    return [
        Appointment(event_of[id(found.meeting)], found.start, found.end, found.meeting.all_day)
        for found in (occurrences(meetings, after, until) if meetings else ())
    ]


def meets_at(event: Event) -> datetime | None:
    """By which the deals with meetings in a span are found. A series may meet at any time."""
    if event.meeting is None:
        return None
    return ANY_TIME if event.meeting.series or event.meeting.replaces else event.meeting.starts_at


def lead_minutes(playbook: Playbook) -> tuple[int, ...]:
    return tuple(sorted({trigger.minutes for trigger in playbook.script.triggers if trigger.minutes}))


def reminders(ahead: Sequence[Appointment], minutes: Sequence[int]) -> dict[Reminder, Appointment]:
    """An all-day entry has no start to prepare for."""
    return {Reminder(one.start, lead, one.name): one for one in ahead if not one.all_day for lead in minutes}


def next_look(events: Sequence[Event], planned: Sequence[Reminder], now: datetime) -> datetime | None:
    """When to look at the deal's calendar again, or None if no meeting can lie ahead."""
    meetings = [event.meeting for event in events if event.meeting]
    if not any(meeting.series or meeting.starts_at > now for meeting in meetings):
        return None
    before_the_horizon = now + HORIZON - timedelta(days=1, minutes=MOST_MINUTES)
    whole_day = before_the_horizon.replace(hour=0, minute=0, second=0, microsecond=0)
    return min([whole_day, *(reminder.at for reminder in planned if reminder.at > now)])
