"""Times and time zones that callers give."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import available_timezones

from domain.common.errors import Invalid


def checked_moment(moment: datetime, *field: str) -> datetime:
    """Without an offset, a time would mean whatever zone the server runs in."""
    if moment.tzinfo is None:
        raise Invalid("The time needs an offset, as in 2027-01-31T09:00:00Z.", *field)
    try:
        return moment.astimezone(UTC)
    except OverflowError:
        raise Invalid("That time is out of range.", *field) from None


def zone_named(given: str) -> str | None:
    """Its own spelling of an IANA name."""
    return _zones().get(given.strip().lower().replace(" ", "_"))


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime"}}
