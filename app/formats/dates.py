"""Reads dates as mail programs, call recorders and people write them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache

_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "pl", "ru")
# Abbreviations with several meanings (IST, CST in China) are left to the caller's zone or taken as American.
_ZONES = {
    **dict.fromkeys(("Z", "UTC", "GMT", "WET"), 0),
    **dict.fromkeys(("BST", "CET", "MEZ", "WEST"), 1),
    **dict.fromkeys(("CEST", "MESZ", "EET", "OEZ"), 2),
    **dict.fromkeys(("EEST", "OESZ", "MSK"), 3),
    **{"EDT": -4, "EST": -5, "CDT": -5, "CST": -6, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8},
    **{"SGT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11},
}
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_MONTH = r"(?P<name>[^\W\d_]{3,12})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
_DATES = [
    re.compile(rf"(?<!\d){pattern}(?!\d)", re.I)
    for pattern in (
        rf"{_YEAR}[-/._年년 ] ?(?P<month>\d\d?)[-/._月월 ] ?(?P<day>\d\d?)",
        rf"{_YEAR}(?P<month>[01]\d)(?P<day>[0-3]\d)(?:[-_T](?P<clock>\d{{6}}|\d{{4}}))?",
        rf"{_DAY}[-_ ]?(?:de |of )?{_MONTH},?[-_ ]?(?:de )?{_YEAR}",
        rf"(?<![^\W\d_]){_MONTH}[-_ ]{_DAY},?[-_ ]{_YEAR}",
        rf"(?P<first>\d\d?)(?P<mark>[-/._])(?P<second>\d\d?)(?P=mark){_YEAR}",
        r"(?<![./])(?P<first>\d\d?)(?P<mark>[/.])(?P<second>\d\d?)(?P=mark)(?P<year>[1-4]\d)(?![./]\d)",
    )
]
_TIME = re.compile(
    r"\D{0,12}?(?P<hour>\d\d?)(?:[:._h](?P<minute>\d\d)(?:[:._](?P<second>\d\d)(?:\.\d+)?)?|(?= ?[ap]m\b))"
    r" ?(?:(?P<half>[ap])\.?m\b\.?)?",
    re.I,
)
_ZONE = re.compile(r" ?\(?(?:(?:UTC|GMT)?([-+])(\d\d?):?(\d\d)?(?![\d:])|([A-Z]{1,4})\b)")


@dataclass(frozen=True, slots=True)
class WrittenDate:
    readings: tuple[datetime, ...]  # two when day and month could be either way round
    has_time: bool
    start: int
    end: int


def find_date(text: str, zone: tzinfo) -> WrittenDate | None:
    """Finds the date in a short text, with the time and zone that follow it."""
    text = text[:400]
    for pattern in _DATES:
        for match in pattern.finditer(text):
            parts = match.groupdict()
            clock, end = _clock(text, match)
            stated, end = _zone(text, end) if clock else (None, end)
            if text[: match.start()].endswith("GMT"):  # Zoom's file names
                stated = timezone(timedelta(0))
            year = int(parts["year"]) + (2000 if len(parts["year"]) == 2 else 0)
            hour, minute, second = clock or (0, 0, 0)
            readings = set()
            for month, day in _months_and_days(parts):
                with suppress(ValueError):
                    readings.add(datetime(year, month, day, hour, minute, second, tzinfo=stated or zone))
            if readings:
                return WrittenDate(tuple(sorted(readings)), clock is not None, match.start(), end)
    return None


def _months_and_days(parts: dict[str, str]) -> list[tuple[int, int]]:
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        day_first = parts["mark"] == "." and second <= 12
        return [(second, first)] if day_first else [(second, first), (first, second)]
    month = _month_numbers().get(parts["name"].lower(), 0) if "name" in parts else int(parts["month"])
    return [(month, int(parts["day"]))]


def _clock(text: str, date: re.Match[str]) -> tuple[tuple[int, int, int] | None, int]:
    if digits := date.groupdict().get("clock"):
        hour, minute, second, end = int(digits[:2]), int(digits[2:4]), int(digits[4:] or 0), date.end()
    elif time := _TIME.match(text, date.end()):
        hour, minute, second = int(time["hour"]), int(time["minute"] or 0), int(time["second"] or 0)
        if time["half"]:
            hour = hour % 12 + (12 if time["half"].lower() == "p" else 0)
        end = time.end()
    else:
        return None, date.end()
    return ((hour, minute, second), end) if hour < 24 and minute < 60 and second < 60 else (None, date.end())


def _zone(text: str, position: int) -> tuple[tzinfo | None, int]:
    match = _ZONE.match(text, position)
    if match and match[1] and int(match[2]) <= 14:
        offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
        return timezone(-offset if match[1] == "-" else offset), match.end()
    if match and match[4] in _ZONES:
        return timezone(timedelta(hours=_ZONES[match[4]])), match.end()
    return None, position


@cache
def _month_numbers() -> dict[str, int]:
    from babel.dates import get_month_names

    return {
        name.lower().rstrip("."): number
        for language in reversed(_LANGUAGES)
        for width in ("abbreviated", "wide")
        for number, name in get_month_names(width, locale=language).items()
    } | {"mrz": 3}
