"""Works out when a deal's meetings take place, once series, changes and cancellations are put together."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, takewhile
from typing import Any

from dateutil.rrule import rrulestr
from icalendar import Component, vRecur

from app.formats.zones import zone_named
from domain.common.caches import sized_cache
from domain.common.errors import Invalid
from domain.common.limits import MB
from domain.timeline.events import Meeting, supersedes
from domain.timeline.meetings import Occurrence

_STAMP = "%Y%m%dT%H%M%S"
_FREQUENCIES = ("DAILY", "WEEKLY", "MONTHLY", "YEARLY")
_YEARS = range(1900, 2500)  # meetings lie between 1970 and 2200, and a change can shift a series by as much
# A stored series may hold a date before the year 1000 without its leading zeros, which no parser reads.
_SHORT_YEAR = re.compile(r"^(?:RDATE|EXDATE):\d{5,7}T.*\n", re.M)


def in_range(moment: datetime) -> bool:
    """Tells whether a time is near enough to today to bear on a meeting, and so is safe to calculate with.

    Calendars write the years 1 and 9999 for "always" and "never". A change of zone overflows there.
    """
    return moment.year in _YEARS


def occurrences(meetings: Sequence[Meeting], after: datetime, until: datetime) -> list[Occurrence]:
    """Lists the occurrences after `after` and up to `until`, earliest first, without the cancelled ones."""
    versions: dict[object, dict[datetime | None, Meeting]] = defaultdict(dict)
    for number, meeting in enumerate(meetings):
        latest = versions[meeting.uid or number]
        if meeting.replaces not in latest or supersedes(meeting, latest[meeting.replaces]):
            latest[meeting.replaces] = meeting
    found = [
        occurrence
        for latest in versions.values()
        for occurrence in _of_one_meeting(latest.pop(None, None), latest, after, until)
        if after < occurrence.start <= until and not occurrence.meeting.cancelled
    ]
    return sorted(found, key=lambda occurrence: (occurrence.start, occurrence.meeting.uid or ""))


def _of_one_meeting(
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
    onward = [
        (planned, changes[planned])
        for planned in sorted(changes)
        if changes[planned].onward and in_range(planned)
    ]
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
    """Tells whether the series was edited after the change.

    The two count their sequence numbers apart, so the stamps decide where they can.
    """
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
            year = 9500 + (self.first.year - 9500) % 400
            late = self.first.replace(year=year, tzinfo=None)
            with suppress(ValueError, TypeError):
                if rule.get("INTERVAL", [1])[0] > 0 and next(_expand(rule, late), None):
                    continue
            raise Invalid(f"The rule {shown} gives no dates.")
        return self

    def text(self, zone_definition: str) -> str:
        """Writes the series as the iCalendar text that is stored, and that `parse` reads."""
        name = "Own" if zone_definition else str(self.first.tzinfo)
        lines = [f"DTSTART;X-ZONE={name}:{self.first:{_STAMP}}"]
        lines += [f"RRULE:{rule.to_ical().decode()}" for rule in self.rules]  # type: ignore[no-untyped-call]
        for key, moments in (("RDATE", self.added), ("EXDATE", self.excluded)):
            lines += [f"{key}:{moment.astimezone(UTC):{_STAMP}}Z" for moment in filter(in_range, moments)]
        return "\n".join(["BEGIN:VEVENT", *lines, "END:VEVENT", zone_definition])

    @staticmethod
    @sized_cache(8 * MB)
    def parse(text: str) -> "Series":
        block, end, zone_definition = text.partition("END:VEVENT\n")
        event: Any = Component.from_ical(_SHORT_YEAR.sub("", block) + end)
        start = event["DTSTART"]
        added, excluded = (tuple(x.dts[0].dt for x in listed(event, key)) for key in ("RDATE", "EXDATE"))
        first = start.dt.replace(tzinfo=zone_named(start.params["X-ZONE"], zone_definition))
        return Series(first, tuple(listed(event, "RRULE")), added, excluded)

    def day(self, moment: datetime) -> date:
        """Returns the day on the series' own clock. Out of range, a day more or less changes nothing."""
        return moment.astimezone(self.first.tzinfo).date() if in_range(moment) else moment.date()

    def starts(self, after: datetime, until: datetime) -> list[datetime]:
        """Lists the planned starts: the first, the added ones, and those that the rules give in the span."""
        added = (moment.astimezone(self.first.tzinfo) for moment in self.added if in_range(moment))
        found = {self.first, *added}
        for rule in self.rules:
            last = min(until, self._last(rule) or until)
            dates = _expand(rule, self.first)
            if "COUNT" in rule and not is_by_rule(rule, self.first):  # the first counts all the same
                dates = islice(dates, max(rule["COUNT"][0] - 1, 0))
            for moment in takewhile(in_range, dates):
                if moment > last:
                    break
                if moment > after:
                    found.add(moment)
        removed = {self.day(moment) for moment in self.excluded}
        return [moment for moment in found if moment.date() not in removed]

    def ends_before(self, day: date) -> bool:
        ends = [self._last(rule) for rule in self.rules]
        return bool(ends) and all(end and self.day(end) < day for end in ends)

    def _last(self, rule: vRecur) -> datetime | None:
        """Returns the rule's UNTIL as a time with a zone, or None if the rule goes on for ever."""
        last = rule.get("UNTIL", [None])[0]
        if not isinstance(last, date) or last.year >= _YEARS.stop:
            return None
        if isinstance(last, datetime):
            return last if last.tzinfo else last.replace(tzinfo=self.first.tzinfo)
        return datetime.combine(last, time.max, self.first.tzinfo)


def is_by_rule(rule: vRecur, first: datetime) -> bool:
    """Tells whether a series' first meeting is one that its rule gives."""
    return next(_expand(rule, first), None) == first


def _expand(rule: vRecur, first: datetime) -> Iterator[datetime]:
    """Yields a rule's dates. UNTIL is left to the caller, as files give it in forms that dateutil refuses."""
    parts = rule.to_ical().decode().split(";")  # type: ignore[no-untyped-call]
    kept = ";".join(part for part in parts if not part.startswith(("UNTIL", "X-")))
    dates = rrulestr(kept, dtstart=first)
    with suppress(ValueError, OverflowError):  # a long INTERVAL can step past the year 9999
        yield from dates


def listed(event: Component, key: str) -> list[Any]:
    value = event.get(key, [])
    return value if isinstance(value, list) else [value]
