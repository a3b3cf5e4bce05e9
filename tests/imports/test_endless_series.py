"""A series that a calendar ends in the year 9999 is imported, matched and planned like any other."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.imports.files import inbox, send

FIRST = datetime.now(UTC).date() + timedelta(days=2)
MOVED = FIRST + timedelta(days=8)


def series(replaced):
    people = (
        "UID:weekly\nORGANIZER:mailto:sam@seller.example\nATTENDEE:mailto:dana@buyer.example\nSUMMARY:Sync"
    )
    return (
        f"BEGIN:VCALENDAR\nBEGIN:VEVENT\n{people}\nDTSTART;TZID=Europe/Berlin:{FIRST:%Y%m%d}T100000\n"
        "RRULE:FREQ=WEEKLY;UNTIL=99991231T235959Z\nEXDATE:00010101T000000Z\nEND:VEVENT\n"
        f"BEGIN:VEVENT\n{people}\nRECURRENCE-ID;TZID=Europe/Berlin:{replaced}\nDTSTAMP:00010101T000000Z\n"
        f"DTSTART;TZID=Europe/Berlin:{MOVED:%Y%m%d}T100000\nEND:VEVENT\nEND:VCALENDAR\n"
    )


async def days_of_meetings(team):
    """Counts from the first meeting, over the next three weeks."""
    before = (datetime.now(UTC) + timedelta(days=21)).isoformat()
    found = await team.query(f'{{ meetings(before: "{before}") {{ nodes {{ startsAt }} }} }}')
    return [
        (datetime.fromisoformat(one["startsAt"]).date() - FIRST).days for one in found["meetings"]["nodes"]
    ]


@pytest.mark.parametrize(
    ("replaced", "days"),
    [
        (f"{FIRST + timedelta(days=7):%Y%m%d}T100000", [0, 8, 14]),
        ("00010101T000000", [0, 7, 8, 14]),
        ("99991231T235959", [0, 7, 8, 14]),
    ],
    ids=["second", "year 1", "year 9999"],
)
async def test_it_is_imported_with_a_moved_occurrence(team, replaced, days):
    await team.new_deal()
    report = await send(team, "sync.ics", series(replaced))
    assert report["created"] == 2 and "problems" not in report
    assert await days_of_meetings(team) == days


async def test_it_leaves_the_inbox_once_its_deal_exists(team):
    assert await send(team, "sync.ics", series(f"{FIRST + timedelta(days=7):%Y%m%d}T100000")) == {
        "waiting": 2
    }
    await team.new_deal()
    await team.do("matchInbox", "matched")
    assert await inbox(team) == []
    assert await days_of_meetings(team) == [0, 8, 14]
