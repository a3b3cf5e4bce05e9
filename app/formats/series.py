"""When a deal's meetings take place, once series, changes and cancellations are put together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from itertools import dropwhile, takewhile
from typing import Any
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr
from icalendar import Component, Timezone, vRecur
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from domain.common.errors import Invalid
from domain.timeline.events import Meeting, supersedes

_STAMP = "%Y%m%dT%H%M%S"
_FREQUENCIES = ("DAILY", "WEEKLY", "MONTHLY", "YEARLY")


@dataclass(frozen=True, slots=True)
class Occurrence:
    start: datetime
    end: datetime | None
    meeting: Meeting  # the series itself, or the change that took this occurrence's place


def occurrences(meetings: Sequence[Meeting], after: datetime, until: datetime) -> list[Occurrence]:
    """Those that start after `after` and no later than `until`, earliest first, without the cancelled."""
    versions: dict[object, dict[datetime | None, Meeting]] = defaultdict(dict)
    for number, meeting in enumerate(meetings):
        latest = versions[meeting.uid or number]
        if meeting.replaces not in latest or supersedes(meeting, latest[meeting.replaces]):
            latest[meeting.replaces] = meeting
    found = [
        occurrence
        for latest in versions.values()
        for occurrence in _of_one(latest.pop(None, None), latest, after, until)
        if after < occurrence.start <= until and not occurrence.meeting.cancelled
    ]
    return sorted(found, key=lambda occurrence: (occurrence.start, occurrence.meeting.uid or ""))


def _of_one(
    whole: Meeting | None, changes: dict[Any, Meeting], after: datetime, until: datetime
) -> Iterator[Occurrence]:
    if whole is None:  # invited to single occurrences only
        yield from (_at(change.starts_at, change) for change in changes.values())
        return
    if whole.cancelled:
        return
    series = Series.parse(whole.series) if whole.series else Series(whole.starts_at)
    # Matched by the day, because Outlook names an occurrence by its midnight.
    changed = {series.day(planned): changes[planned] for planned in sorted(changes)}
    onward = [(planned, changes[planned]) for planned in sorted(changes) if changes[planned].onward]
    reach = max((abs(change.starts_at - planned) for planned, change in onward), default=timedelta())
    for start in series.starts(after - reach, until + reach):
        if series.day(start) not in changed:
            planned, source = next((pair for pair in reversed(onward) if pair[0] <= start), (None, whole))
            yield _at(start + (source.starts_at - planned) if planned else start, source)
    removed = {series.day(moment) for moment in series.excluded}
    for day, change in changed.items():
        dropped = day in removed or series.ends_before(day)
        if not (dropped and _is_later(whole, change)):
            yield _at(change.starts_at, change)


def _is_later(whole: Meeting, change: Meeting) -> bool:
    """A series and its changes count their sequence numbers apart, so the stamps decide where they can."""
    if whole.stamped_at and change.stamped_at and whole.stamped_at != change.stamped_at:
        return whole.stamped_at > change.stamped_at
    return whole.sequence > change.sequence


def _at(start: datetime, meeting: Meeting) -> Occurrence:
    start = start.astimezone(UTC)
    return Occurrence(
        start, start + (meeting.ends_at - meeting.starts_at) if meeting.ends_at else None, meeting
    )


@dataclass(frozen=True, slots=True)
class Series:
    first: datetime  # in the zone on whose clock it repeats
    rules: tuple[vRecur, ...] = ()
    added: tuple[datetime, ...] = ()
    excluded: tuple[datetime, ...] = ()

    def checked(self) -> "Series":
        """Refuses what would later fail or take long to expand."""
        for rule in self.rules:
            shown = rule.to_ical().decode()  # type: ignore[no-untyped-call]
            times = max(len(rule.get(key, ())) for key in ("BYHOUR", "BYMINUTE", "BYSECOND"))
            if rule.get("FREQ", [""])[0] not in _FREQUENCIES or times > 1:
                raise Invalid(f"The rule {shown} does not repeat daily, weekly, monthly or yearly.")
            # The calendar repeats every 400 years and dateutil gives up at 9999, so this search is short.
            late = self.first.replace(year=9600 + self.first.year % 400, tzinfo=None)
            with suppress(ValueError, TypeError):
                if rule.get("INTERVAL", [1])[0] > 0 and next(_expand(rule, late), None):
                    continue
            raise Invalid(f"The rule {shown} gives no dates.")
        return self

    def text(self, zone_definition: str) -> str:
        name = "Own" if zone_definition else str(self.first.tzinfo)
        lines = [f"DTSTART;X-ZONE={name}:{self.first:{_STAMP}}"]
        lines += [f"RRULE:{rule.to_ical().decode()}" for rule in self.rules]  # type: ignore[no-untyped-call]
        for key, moments in (("RDATE", self.added), ("EXDATE", self.excluded)):
            lines += [f"{key}:{moment.astimezone(UTC):{_STAMP}}Z" for moment in moments]
        return "\n".join(["BEGIN:VEVENT", *lines, "END:VEVENT", zone_definition])

    @staticmethod
    @lru_cache(maxsize=1024)
    def parse(text: str) -> "Series":
        block, end, zone_definition = text.partition("END:VEVENT\n")
        event: Any = Component.from_ical(block + end)
        start = event["DTSTART"]
        added, excluded = (tuple(x.dts[0].dt for x in listed(event, key)) for key in ("RDATE", "EXDATE"))
        first = start.dt.replace(tzinfo=zone_named(start.params["X-ZONE"], zone_definition))
        return Series(first, tuple(listed(event, "RRULE")), added, excluded)

    def day(self, moment: datetime) -> date:
        return moment.astimezone(self.first.tzinfo).date()

    def starts(self, after: datetime, until: datetime) -> list[datetime]:
        found = {self.first, *(moment.astimezone(self.first.tzinfo) for moment in self.added)}
        for rule in self.rules:
            last = min(until, self._last(rule) or until)
            found.update(dropwhile(after.__ge__, takewhile(last.__ge__, _expand(rule, self.first))))
        removed = {self.day(moment) for moment in self.excluded}
        return [moment for moment in found if moment.date() not in removed]

    def ends_before(self, day: date) -> bool:
        ends = [self._last(rule) for rule in self.rules]
        return bool(ends) and all(end and self.day(end) < day for end in ends)

    def _last(self, rule: vRecur) -> datetime | None:
        last = rule.get("UNTIL", [None])[0]
        if isinstance(last, datetime):
            return last if last.tzinfo else last.replace(tzinfo=self.first.tzinfo)
        return datetime.combine(last, time.max, self.first.tzinfo) if last else None


def _expand(rule: vRecur, first: datetime) -> Iterator[datetime]:
    """UNTIL is left to the caller: files give it in forms that dateutil refuses."""
    parts = rule.to_ical().decode().split(";")  # type: ignore[no-untyped-call]
    kept = ";".join(part for part in parts if not part.startswith(("UNTIL", "X-")))
    yield from rrulestr(kept, dtstart=first)


def listed(event: Component, key: str) -> list[Any]:
    value = event.get(key, [])
    return value if isinstance(value, list) else [value]


@lru_cache(maxsize=256)
def zone_named(name: str, definition: str = "") -> tzinfo | None:
    """By its IANA or Windows name, or else as the file defines it."""
    name = WINDOWS_TO_OLSON.get(name.strip(), name.strip())
    steps = name.strip("/").split("/")  # some programs put their own name in front
    for skipped in range(min(len(steps), 4)):
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo("/".join(steps[skipped:]))
    if not definition:
        return None
    component: Any = Timezone.from_ical(definition)
    zone: tzinfo = component.to_tz(lookup_tzid=False)
    return zone
