"""Times and time zones that callers give."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import available_timezones

from domain.common.errors import Invalid


def checked_moment(moment: datetime, *field: str) -> datetime:
    """Returns a time in UTC. One without an offset is refused, as it would mean the server's own zone."""
    if moment.tzinfo is None:
        raise Invalid("The time needs an offset, as in 2027-01-31T09:00:00Z.", *field)
    try:
        return moment.astimezone(UTC)
    except OverflowError:
        raise Invalid("That time is out of range.", *field) from None


def zone_named(given: str) -> str | None:
    """Returns the exact IANA name of a zone given in any letter case, or None if there is none."""
    return _zones().get(given.strip().lower().replace(" ", "_"))


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime"}}
