"""Finds the time zone that a calendar names."""

import re
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from icalendar import Timezone
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from domain.common.caches import sized_cache
from domain.common.limits import MB

_COPY_NUMBER = re.compile(r" \d{1,2}$")
_DISPLAY_NAME = re.compile(r"\(?(?:UTC|GMT) ?(?:([-+])(\d\d?)[:.]?(\d\d)?)?\)? ?(.*)")
# Windows shows these by a region, not by their cities.
_REGIONS = {
    "eastern time": "America/New_York",
    "central time": "America/Chicago",
    "mountain time": "America/Denver",
    "pacific time": "America/Los_Angeles",
    "atlantic time": "America/Halifax",
    "alaska": "America/Anchorage",
    "arizona": "America/Phoenix",
    "hawaii": "Pacific/Honolulu",
    "brasilia": "America/Sao_Paulo",
    "beijing": "Asia/Shanghai",
    "abu dhabi": "Asia/Dubai",
}


@sized_cache(4 * MB)
def zone_named(name: str, definition: str = "") -> tzinfo | None:
    """Finds a zone by its IANA or Windows name, or else builds it from the file's definition."""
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


@sized_cache(MB)
def zone_resembling(name: str) -> tzinfo | None:
    """Finds a zone by what Outlook writes when it leaves out the definition.

    That is a numbered copy of a name, or a display name such as `(UTC+01:00) Amsterdam, Berlin`.
    """
    name = _COPY_NUMBER.sub("", name.replace("\\", "").strip(' "'))
    shown = _DISPLAY_NAME.fullmatch(name)
    if not shown:
        return zone_named(name) or (ZoneInfo(known) if (known := _REGIONS.get(_place(name))) else None)
    offset = timedelta(hours=int(shown[2] or 0), minutes=int(shown[3] or 0)) * (-1 if shown[1] == "-" else 1)
    if shown[4] in ("", "Coordinated Universal Time"):  # the signs of these names are the other way round
        hours, rest = divmod(offset, timedelta(hours=1))
        return None if rest else zone_named(f"Etc/GMT{-hours:+}")
    for place in re.split("[,/:]", shown[4]):
        known = _REGIONS.get(_place(place)) or _zones_by_city().get(_place(place))
        if known and _winter_offset(ZoneInfo(known)) == offset:
            return ZoneInfo(known)
    return None


def _place(text: str) -> str:
    return text.partition("(")[0].strip().casefold()


@cache
def _zones_by_city() -> dict[str, str]:
    names = sorted(name for name in available_timezones() if "/" in name)
    return {name.rpartition("/")[2].replace("_", " ").casefold(): name for name in names}


def _winter_offset(zone: ZoneInfo) -> timedelta:
    return min(zone.utcoffset(datetime(2026, month, 15)) or timedelta() for month in (1, 7))
