"""When a cron schedule fires."""

from datetime import datetime

import pytest

from domain.runs.cron import next_firing


def firings(schedule, zone, after, count):
    moments = [datetime.fromisoformat(after)]
    for _ in range(count):
        moments.append(next_firing(schedule, zone, moments[-1]))
    return [f"{moment:%m-%d %H:%M}" for moment in moments[1:]]


@pytest.mark.parametrize(
    ("schedule", "zone", "after", "in_utc"),
    [
        # Weekdays at seven, across the weekend on which the clocks go forward.
        ("0 7 * * 1-5", "Europe/Berlin", "2027-03-25T06:00Z", ["03-26 06:00", "03-29 05:00"]),
        # 02:30 does not exist on 28 March, and comes twice on 31 October.
        ("30 2 * * *", "Europe/Berlin", "2027-03-27T12:00Z", ["03-28 01:30", "03-29 00:30"]),
        ("30 2 * * *", "Europe/Berlin", "2027-03-28T01:10Z", ["03-28 01:30"]),
        ("30 2 * * *", "Europe/Berlin", "2027-10-30T12:00Z", ["10-31 00:30", "11-01 01:30"]),
        ("30 * * * *", "Europe/Berlin", "2027-03-28T00:00Z", ["03-28 00:30", "03-28 01:30", "03-28 02:30"]),
        ("0 7 * * 1", "Asia/Tokyo", "2027-01-01T00:00Z", ["01-03 22:00", "01-10 22:00"]),
        ("@monthly", "America/New_York", "2027-02-15T00:00Z", ["03-01 05:00", "04-01 04:00"]),
    ],
)
def test_a_schedule_follows_the_wall_clock(schedule, zone, after, in_utc):
    assert firings(schedule, zone, after, len(in_utc)) == in_utc
