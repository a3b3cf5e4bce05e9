"""When the buyer awaits a message from us."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from domain.people.people import Person, Side
from domain.timeline.events import Event, EventKind, Passage
from domain.timeline.owed_messages import awaiting_answer

DANA, LUIS = (Person(name, f"{name}@buyer.example", Side.BUYER) for name in ("dana", "luis"))
SAM, BOSS = (Person(name, f"{name}@seller.example", Side.SELLER) for name in ("sam", "boss"))
NOW = datetime(2027, 1, 4, tzinfo=UTC)


def event(author, *others, kind=EventKind.EMAIL):
    return Event("", "", 0, kind, NOW, NOW, (Passage(author, "Hello"),), (author, *others))


ASKS, CALL = event(DANA, SAM), event(SAM, Person("Speaker 2"), kind=EventKind.MEETING)


@pytest.mark.parametrize(
    ("timeline", "awaiting"),
    [
        ([], None),
        ([event(SAM, DANA), ASKS], ASKS),
        ([ASKS, event(SAM, LUIS, DANA)], None),
        ([ASKS, event(SAM)], None),
        ([ASKS, event(SAM, BOSS), event(SAM, LUIS), event(SAM, kind=EventKind.NOTE)], ASKS),
        ([ASKS, event(SAM, BOSS, kind=EventKind.MEETING)], ASKS),
        ([replace(ASKS, historic=True)], None),
        ([ASKS, CALL, event(SAM, BOSS)], CALL),
        ([CALL, event(SAM, LUIS)], None),
    ],
)
def test_only_our_message_to_them_answers_an_outsider(timeline, awaiting):
    assert awaiting_answer(timeline) is awaiting
