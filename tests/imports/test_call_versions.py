"""A call that is imported again, grown or read better, stays one event. All data is invented."""

import pytest

from app.formats.reading import content_id
from domain.people.people import Person
from domain.services.timeline.intake import open_intake
from domain.services.workspaces.tokens import authenticate
from domain.timeline.events import EventKind, NewEvent, Passage
from tests.imports.files import inbox, send, timeline
from tests.imports.test_archives import archive, send_bytes
from tests.support.client import eventually

SHORT = "Sam Seller: Where do you stand on the money?\nDana Ruiz: Our CFO approves the budget.\nSam Seller: Thanks.\n"
LONG = "Sam Seller: " + "We will go through the plan. " * 12 + "\nDana Ruiz: Yes, do.\n" + SHORT
MORE = "Dana Ruiz: Legal needs two weeks to review the contract.\n"
PASSAGES = "id kind passages { author { name side } text }"


def texts(event):
    return [passage["text"] for passage in event["passages"]]


@pytest.mark.parametrize("first", [SHORT, LONG])
async def test_a_call_saved_again_replaces_the_first_and_keeps_its_quotes(team, first):
    deal = await team.new_deal()

    async def quotes_after(runs):
        found = await team.deal(deal, "runs { nodes { status } } fields { evidence { quote event { id } } }")
        is_done = found["runs"]["nodes"] == [{"status": "SUCCEEDED"}] * runs
        return is_done and [item for field in found["fields"] for item in field["evidence"]]

    await send(team, "call.txt", first, dealId=deal)
    before = await eventually(lambda: quotes_after(1))
    assert await send(team, "call (1).txt", first + MORE, dealId=deal) == {"updated": 1, "runs": 1}
    after = await eventually(lambda: quotes_after(2))
    assert all(quote in after for quote in before) and any("Legal" in item["quote"] for item in after)

    for text in (first, first + MORE):
        assert await send(team, "call.txt", text, dealId=deal) == {"unchanged": 1}
    [event] = await timeline(team, deal, PASSAGES)
    assert texts(event)[-1] == "Legal needs two weeks to review the contract."


async def test_both_versions_in_one_import_are_one_waiting_call(team):
    report = await send_bytes(team, "calls.zip", archive({"call (1).txt": SHORT + MORE, "call.txt": SHORT}))
    assert report == {"waiting": 1, "unchanged": 1}
    assert await send(team, "call.txt", SHORT + MORE + "Sam Seller: Good.\n") == {"updated": 1}
    [event] = await inbox(team, PASSAGES)
    assert texts(event)[-2:] == ["Legal needs two weeks to review the contract.", "Good."]


async def test_calls_that_only_open_alike_stay_apart(team):
    deal = await team.new_deal()
    files = {
        "a 2026-03-02.txt": LONG,
        "b 2026-03-02.txt": LONG.replace("CFO", "CEO"),
        "c 2026-03-09.txt": LONG + MORE,
    }
    for outcome in ("created", "unchanged"):
        for name, text in files.items():
            assert (await send(team, name, text, dealId=deal))[outcome] == 1


async def store_as_released(app, team, deal, kind, turns, original=None):
    """Stores what version 0.1 made of a file named call.txt."""
    passages = tuple(Passage(Person(who), text) for who, text in turns)
    id = content_id(*(part for passage in passages for part in (passage.author.label, passage.text)))
    new = NewEvent(kind, passages, subject="call", external_id=id, undated=True)
    actor = (await authenticate(app.ports, team.token))[0]
    async with open_intake(app.ports, actor, [(deal, new)], imported=False) as intake:
        await intake.take(intake.events[0], deal, original)


ODD = "Sam Seller: Who is here?\nDana Ruiz: I am.\n🚀 Kim: You will save a third.\nSam Seller: Thanks.\n"
ODD_AS_RELEASED = [
    ("Sam Seller", "Who is here?"),
    ("Dana Ruiz", "I am. 🚀 Kim: You will save a third."),
    ("Sam Seller", "Thanks."),
]
BRACKETED = "[S_0]: Who signs?\n[S_1]: I do.\n[S_0]: Thanks.\n"


@pytest.mark.parametrize("on_a_deal", [True, False])
@pytest.mark.parametrize(
    ("text", "kind", "turns", "now"),
    [
        (SHORT, EventKind.MEETING, [line.split(": ") for line in SHORT.splitlines()], None),
        (
            ODD,
            EventKind.MEETING,
            ODD_AS_RELEASED,
            ["Who is here?", "I am.", "You will save a third.", "Thanks."],
        ),
        (BRACKETED, EventKind.NOTE, [(None, BRACKETED)], ["Who signs?", "I do.", "Thanks."]),
        ("Met Zoë.", EventKind.NOTE, [(None, "Met ZoÃ«.")], ["Met Zoë."]),
    ],
)
async def test_what_the_last_release_imported_is_recognised_and_mended(
    app, team, on_a_deal, text, kind, turns, now
):
    deal = await team.new_deal(contacts=[]) if on_a_deal else None
    await store_as_released(app, team, deal, kind, turns, text if kind is EventKind.MEETING else None)

    assert (await send(team, "call.txt", text))["updated" if now else "unchanged"] == 1
    assert await send(team, "call.txt", text) == {"unchanged": 1}
    [event] = [*await inbox(team, PASSAGES), *(await timeline(team, deal, PASSAGES) if deal else [])]
    assert texts(event) == (now or [words for _, words in turns])


async def test_a_call_that_the_last_release_misread_is_known_under_another_name(app, team):
    deal, text = await team.new_deal(), ODD + MORE
    await store_as_released(app, team, deal, EventKind.MEETING, ODD_AS_RELEASED, text)
    assert (await send(team, "renamed.txt", text, dealId=deal))["updated"] == 1
    [event] = await timeline(team, deal, PASSAGES)
    assert "You will save a third." in texts(event)


async def test_a_note_is_an_old_call_only_if_it_is_the_same_file(app, team):
    deal, text = await team.new_deal(), "- Dana: we have the budget\n- Sam: I will send an offer\n"
    turns = [("Dana", "we have the budget"), ("Sam", "I will send an offer")]
    await store_as_released(app, team, deal, EventKind.MEETING, turns, text)
    assert await send(team, "call.md", text, dealId=deal) == {"unchanged": 1}
    files = {"call.txt": SHORT, "call.md": "Met Zoë."}
    assert await send_bytes(team, "calls.zip", archive(files)) == {"created": 1, "waiting": 1, "runs": 1}
