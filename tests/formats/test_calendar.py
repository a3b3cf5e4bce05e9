from dataclasses import replace
from datetime import UTC, datetime
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.formats.series import occurrences
from domain.imports.imports import ImportProblem, Skipped
from domain.people.people import Person
from domain.timeline.events import supersedes
from tests.formats.reading import event, read, said

BERLIN = "TZID=W. Europe Standard Time"
WEEKLY = f"DTSTART;{BERLIN}:20260317T100000\nDTEND;{BERLIN}:20260317T103000\nRRULE:FREQ=WEEKLY;COUNT=4"


def calendar(*events, top=""):
    blocks = "".join(f"BEGIN:VEVENT\nUID:u\n{lines}\nEND:VEVENT\n" for lines in events)
    return f"BEGIN:VCALENDAR\n{top}{blocks}END:VCALENDAR\n"


def meeting(lines, top="", **options):
    return event("a.ics", calendar(lines, top=top), **options).meeting


def starts(*meetings):
    found = occurrences(meetings, datetime(2026, 1, 1, tzinfo=UTC), datetime(2027, 1, 1, tzinfo=UTC))
    return [f"{occurrence.start:%m-%d %H:%M}" for occurrence in found]


def test_an_invitation():
    lines = (
        'DTSTART:20260317T090000Z\nDURATION:PT45M\nSUMMARY:Demo\nORGANIZER;CN="Lee, '
        'Sam":MAILTO:Sam@seller.example\n'
        "ATTENDEE;EMAIL=dana@buyer.example:mailto:relay@cloud.example\nATTENDEE;CUTYPE=ROOM:mailto:r@seller.example\n"
        "DESCRIPTION:We show\n  the product.\\n\\nFrom: dana@buyer.example\\nSubject: x\\n\\nCan we see it?"
    )
    result = event("invite", calendar(lines))
    assert result.participants == (
        Person("Lee, Sam", "sam@seller.example"),
        Person(None, "dana@buyer.example"),
    )
    assert (result.subject, result.external_id) == ("Demo", "u")
    assert said(result) == [("Lee, Sam", "We show the product.")]
    assert result.meeting.ends_at == datetime(2026, 3, 17, 9, 45, tzinfo=UTC)


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        (f"DTSTART;{BERLIN}:20260317T100000", "03-17 09:00"),
        ("DTSTART;TZID=Asia/Tokyo:20260317T100000", "03-17 01:00"),
        ("DTSTART:20260317T100000", "03-17 14:00"),
        ("DTSTART;VALUE=DATE:20260317", "03-17 04:00"),
    ],
)
def test_zones_floating_times_and_whole_days(start, expected):
    assert starts(meeting(start, timezone="America/New_York")) == [expected]


def test_two_files_may_give_one_name_to_different_zones():
    for offset, hour in (("+0300", "07"), ("-0200", "12")):
        zone = (
            "BEGIN:VTIMEZONE\nTZID:Custom\nBEGIN:STANDARD\nDTSTART:16010101T000000\n"
            f"TZOFFSETFROM:{offset}\nTZOFFSETTO:{offset}\nEND:STANDARD\nEND:VTIMEZONE\n"
        )
        series = meeting("DTSTART;TZID=Custom:20260317T100000\nRRULE:FREQ=DAILY;COUNT=2", zone)
        assert starts(series) == [f"03-17 {hour}:00", f"03-18 {hour}:00"]


def test_a_series_keeps_its_clock_time_across_daylight_saving():
    assert starts(meeting(WEEKLY)) == ["03-17 09:00", "03-24 09:00", "03-31 08:00", "04-07 08:00"]


def test_a_rule_with_spaces_an_end_day_and_dates_taken_out_and_added():
    lines = (
        "DTSTART:20260316T100000Z\nRRULE:FREQ=DAILY;UNTIL=20260323;BYDAY=MO, TU\n"
        "EXDATE:20260317T100000Z\nRDATE:20260320T150000Z"
    )
    assert starts(meeting(lines)) == ["03-16 10:00", "03-20 15:00", "03-23 10:00"]


def test_changes_to_one_occurrence_hold_in_any_order_of_arrival():
    second, third = f"RECURRENCE-ID;{BERLIN}:20260324T100000", f"RECURRENCE-ID;{BERLIN}:20260331T000000"
    moved = event("a.ics", calendar(f"{second}\nDTSTART:20260325T120000Z\nSEQUENCE:1"))
    assert moved.external_id == "u#20260324T090000Z"
    again = meeting("RECURRENCE-ID:20260324T090000Z\nDTSTART:20260326T120000Z\nSEQUENCE:2")
    for order in permutations([meeting(WEEKLY), moved.meeting, again, meeting(third, "METHOD:CANCEL\n")]):
        assert starts(*order) == ["03-17 09:00", "03-26 12:00", "04-07 08:00"]
    assert starts(again) == ["03-26 12:00"]
    assert starts(again, meeting(f"{WEEKLY}\nSTATUS:CANCELLED")) == []
    assert "03-26 12:00" not in starts(again, meeting(f"{WEEKLY}\nSEQUENCE:3\nEXDATE:20260324T090000Z"))


def test_a_change_to_this_and_later_occurrences():
    change = meeting("RECURRENCE-ID;RANGE=THISANDFUTURE:20260331T080000Z\nDTSTART:20260331T130000Z")
    assert starts(meeting(WEEKLY), change) == ["03-17 09:00", "03-24 09:00", "03-31 13:00", "04-07 13:00"]


def test_which_version_is_later():
    first = meeting(f"{WEEKLY}\nDTSTAMP:20260301T000000Z")
    edited = meeting(f"{WEEKLY}\nDTSTAMP:20260302T000000Z")
    cancelled = meeting("SEQUENCE:1\nDTSTAMP:20260301T000000Z", "METHOD:CANCEL\n")
    exported = meeting(f"{WEEKLY}\nDTSTAMP:20260901T000000Z\nLAST-MODIFIED:20260301T000000Z")
    assert supersedes(edited, first) and supersedes(cancelled, edited)
    assert not any(supersedes(first, other) for other in (first, edited, cancelled))
    assert not supersedes(exported, first)


def test_an_answer_does_not_replace_the_invitation():
    (outcome,) = read("a.ics", calendar(WEEKLY, top="METHOD:REPLY\n"))
    assert isinstance(outcome, Skipped)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("SUMMARY:x", "no start"),
        ("DTSTART:tomorrow", "DTSTART cannot be read"),
        ("DTSTART;TZID=Moon:20260317T100000", "'Moon' is unknown"),
        ("DTSTART:20260317T100000Z\nRRULE:FREQ=SECONDLY", "does not repeat daily"),
        ("DTSTART:20260317T100000Z\nRRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30", "gives no dates"),
    ],
)
def test_a_bad_event_is_reported_and_the_rest_is_read(lines, cause):
    problem, good = read("a.ics", calendar(lines, WEEKLY))
    assert problem.location == "a.ics, line 2" and cause in problem.message
    assert good.event.meeting.series


OWN_ZONE = (
    "BEGIN:VTIMEZONE\nTZID:Own\nBEGIN:STANDARD\nDTSTART:16010101T000000\n"
    "TZOFFSETFROM:+0300\nTZOFFSETTO:+0300\nEND:STANDARD\nEND:VTIMEZONE\n"
)
ZONES = st.sampled_from(["Europe/Berlin", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Own"])
EARLY_DAYS = st.sampled_from(["00010101", "00010102", "09991231", "16010101"])
LATE_DAYS = st.sampled_from(["45010101", "99991230", "99991231"])
CLOCKS = st.sampled_from(["T000000", "T235959"])


def far_values(days=EARLY_DAYS | LATE_DAYS):
    """What follows a property's name: a day, or a time that is floating, in UTC or in a zone."""
    return st.one_of(
        st.builds(";VALUE=DATE:{}".format, days),
        st.builds(":{}{}{}".format, days, CLOCKS, st.sampled_from(["", "Z"])),
        st.builds(";TZID={}:{}{}".format, ZONES, days, CLOCKS),
    )


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(ZONES, far_values(LATE_DAYS), st.lists(far_values(), min_size=4, max_size=4), st.booleans())
def test_dates_at_the_ends_of_the_calendar_leave_a_series_as_it_is(zone, until, far, onward):
    weekly = f"DTSTART;TZID={zone}:20261208T100000\nRRULE:FREQ=WEEKLY"
    moved = meeting(f"RECURRENCE-ID;TZID={zone}:20261215T100000\nDTSTART:20261217T120000Z", OWN_ZONE)
    expected = starts(meeting(weekly, OWN_ZONE), moved)
    assert len(expected) == 4 and "12-17 12:00" in expected

    lines = f"{weekly};UNTIL={until.partition(':')[2]}\nEXDATE{far[0]}\nRDATE{far[1]}\nDTSTAMP{far[2]}"
    scope = ";RANGE=THISANDFUTURE" if onward else ""
    stray = meeting(f"RECURRENCE-ID{scope}{far[3]}\nDTSTART:20260601T120000Z", OWN_ZONE)
    assert starts(meeting(lines, OWN_ZONE), moved, stray) == ["06-01 12:00", *expected]


@settings(derandomize=True, database=None, deadline=None)
@given(ZONES, far_values(EARLY_DAYS), far_values(EARLY_DAYS))
def test_a_rule_or_a_meeting_that_ends_before_it_starts(zone, until, end):
    start = f"DTSTART;TZID={zone}:20261208T100000"
    series = meeting(f"{start}\nDTEND{end}\nRRULE:FREQ=DAILY;UNTIL={until.partition(':')[2]}", OWN_ZONE)
    moved = meeting("RECURRENCE-ID:20261215T100000Z\nDTSTART:20261217T120000Z")
    assert series.ends_at == series.starts_at
    assert starts(series, moved) == [f"{series.starts_at:%m-%d %H:%M}", "12-17 12:00"]


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.one_of(
        st.builds("DTSTART{}".format, far_values()),
        st.builds("DTSTART:20260317T100000Z\nDTEND{}".format, far_values(LATE_DAYS)),
        st.builds("DTSTART:20260317T100000Z\nDURATION:P{}D".format, st.integers(200_000, 999_999_999)),
    )
)
def test_a_meeting_at_the_ends_of_the_calendar_is_refused_in_plain_words(lines):
    outcomes = read("a.ics", calendar(f"{lines}\nRRULE:FREQ=DAILY", top=OWN_ZONE), timezone="Asia/Tokyo")
    assert outcomes == [ImportProblem("a.ics, line 10", "A meeting lies between 1970 and 2200.")]


def test_rules_that_reach_the_year_9999():
    last_week = (datetime(9999, 12, 28) - datetime(2026, 3, 17)).days // 7
    rule = f"FREQ=WEEKLY;BYDAY=TU,SU;INTERVAL={last_week}"
    assert starts(meeting(f"DTSTART:20260317T100000Z\nRRULE:{rule}")) == ["03-17 10:00", "03-22 10:00"]
    assert starts(meeting("DTSTART:19991231T100000Z\nRRULE:FREQ=YEARLY;BYMONTH=3;BYMONTHDAY=1")) == [
        "03-01 10:00"
    ]


def test_a_stored_series_with_far_dates_still_opens():
    weekly = meeting(WEEKLY)
    far = "EXDATE:10101T000000Z\nRDATE:9991231T000000Z\nRDATE:99991231T235959Z\nEXDATE:99991231T235959Z\n"
    stored = replace(weekly, series=weekly.series.replace("END:VEVENT", f"{far}END:VEVENT"))
    assert starts(stored) == starts(weekly)


def ours(person):
    return (person.email or "").endswith("@seller.example")


START = "DTSTART:20260317T090000Z\nSUMMARY:Review\nDESCRIPTION:Between us.\n"


@pytest.mark.parametrize("kind", ["PRIVATE", "confidential"])
def test_a_private_meeting_is_skipped(kind):
    assert read("a.ics", calendar(f"{START}CLASS:{kind}")) == [Skipped("a.ics, line 2", "a private meeting")]


@pytest.mark.parametrize(
    ("organizer", "answers", "is_skipped"),
    [
        ("dana@buyer", {"sam@seller": "DECLINED"}, True),
        ("dana@buyer", {"sam@seller": "DECLINED", "lee@seller": "ACCEPTED"}, False),
        ("dana@buyer", {"sam@seller": "NEEDS-ACTION", "tom@buyer": "DECLINED"}, False),
        ("lee@seller", {"sam@seller": "DECLINED", "tom@buyer": "ACCEPTED"}, False),
        ("sam@seller", {"sam@seller": "DECLINED", "tom@buyer": "ACCEPTED"}, True),
    ],
)
def test_a_meeting_is_skipped_when_all_of_our_side_declined(organizer, answers, is_skipped):
    guests = "".join(f"\nATTENDEE;PARTSTAT={said}:mailto:{who}.example" for who, said in answers.items())
    text = calendar(f"{START}ORGANIZER:mailto:{organizer}.example{guests}")
    (outcome,) = read("a.ics", text, is_colleague=ours)
    assert isinstance(outcome, Skipped) is is_skipped


@pytest.mark.parametrize(
    ("zone", "expected"),
    [
        ("(UTC+01:00) Brussels, Copenhagen, Madrid, Paris", ["03-24 09:00", "03-31 08:00"]),
        ("(GMT-08:00) Pacific Time (US & Canada)", ["03-24 17:00", "03-31 17:00"]),
        ("(UTC+05:30) Chennai, Kolkata, Mumbai, New Delhi", ["03-24 04:30", "03-31 04:30"]),
        ("(UTC) Dublin, Edinburgh, Lisbon, London", ["03-24 10:00", "03-31 09:00"]),
        ("Romance Standard Time 2", ["03-24 09:00", "03-31 08:00"]),
        ("GMT+0200", ["03-24 08:00", "03-31 08:00"]),
    ],
)
def test_a_zone_that_the_file_does_not_define_is_known_by_its_name(zone, expected):
    assert starts(meeting(f'DTSTART;TZID="{zone}":20260324T100000\nRRULE:FREQ=WEEKLY;COUNT=2')) == expected


def test_a_city_at_another_offset_than_the_name_states_is_not_guessed():
    (problem,) = read("a.ics", calendar('DTSTART;TZID="(UTC-05:00) London":20260324T100000'))
    assert "is unknown" in problem.message


@pytest.mark.parametrize("day", ["WE", "TU"])
def test_a_series_in_utc_keeps_its_day_whichever_clock_its_rule_names(day):
    lines = f"DTSTART:20260401T010000Z\nRRULE:FREQ=WEEKLY;BYDAY={day};COUNT=3"  # a Tuesday evening at home
    found = starts(meeting(lines, top="X-WR-TIMEZONE:America/Chicago\n"))
    assert found == ["04-01 01:00", "04-08 01:00", "04-15 01:00"]


def test_a_start_outside_the_rule_counts_towards_its_count():
    lines = "DTSTART:20260317T090000Z\nRRULE:FREQ=WEEKLY;BYDAY=FR;COUNT=2"
    assert starts(meeting(lines)) == ["03-17 09:00", "03-20 09:00"]


def test_a_day_with_a_z_after_it_is_that_day():
    lines = "DTSTART:20260317T090000Z\nRRULE:FREQ=WEEKLY;COUNT=2\nRDATE:20260402Z,20260403Z\nEXDATE:20260324Z"
    assert starts(meeting(lines)) == ["03-17 09:00", "04-02 09:00", "04-03 09:00"]


def test_spaces_after_a_value_do_not_count_and_those_before_a_fold_do():
    result = event("a.ics", calendar("DTSTART:20260317T090000Z  \nDURATION:PT1H \nSUMMARY:Price \n review"))
    assert (result.meeting.ends_at, result.subject) == (datetime(2026, 3, 17, 10, tzinfo=UTC), "Price review")
