"""Times that callers give."""

from datetime import UTC, datetime

from domain.errors import Invalid


def checked_moment(moment: datetime, *field: str) -> datetime:
    """Without an offset, a time would mean whatever zone the server runs in."""
    if moment.tzinfo is None:
        raise Invalid("The time needs an offset, as in 2027-01-31T09:00:00Z.", *field)
    try:
        return moment.astimezone(UTC)
    except OverflowError:
        raise Invalid("That time is out of range.", *field) from None
