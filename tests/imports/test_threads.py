"""The mails of a thread mend each other on a deal, in whichever order they arrive."""

import re
from itertools import permutations

import pytest

from tests.imports.files import DANA, SAM, inbox, mail, mbox, send, timeline
from tests.model_server import call as tool

PAIN = "Our biggest problem is that manual reporting costs us 40 hours a week."
OFFER = f"{PAIN}\nWho signs?"
OUTLOOK = f"From: {SAM}\nSent: Monday, March 2, 2026 4:02 PM\nSubject: Questions\n\n"


def message(id, sender, text, days_ago, answers="", subject="Re: Questions"):
    written = mail(
        sender, SAM if sender == DANA else DANA, text, days_ago, subject, f"References: {answers}\n"
    )
    return re.sub("Message-ID: .*", f"Message-ID: <{id}>", written)


async def words(team, deal):
    events = await timeline(team, deal, "passages { author { side } text }")
    return sorted((one["author"]["side"], one["text"]) for event in events for one in event["passages"])


@pytest.mark.parametrize("order", [*permutations(range(3)), "one file"])
async def test_history_goes_and_inline_answers_come(team, order):
    deal = await team.new_deal()
    reply = f"Thank you.\n\n{OUTLOOK}{OFFER} Our CFO does."
    thread = [
        message("1@x", SAM, OFFER, 3),
        message("2@x", DANA, reply, 2, "<1@x>"),
        message("3@x", SAM, f"May I meet her?\n\n{reply}", 1, "<1@x> <2@x>"),
    ]
    for file in [mbox(*reversed(thread))] if order == "one file" else [thread[at] for at in order]:
        await send(team, "mail", file)
    expected = [("BUYER", "Thank you.\n\nOur CFO does."), ("SELLER", "May I meet her?"), ("SELLER", OFFER)]
    assert await words(team, deal) == expected
    assert await send(team, "mail", mbox(*thread)) == {"unchanged": 3}
    assert await words(team, deal) == expected


async def test_an_older_message_is_enough_where_the_parent_is_missing(team):
    deal = await team.new_deal()
    await send(team, "a.eml", message("4@x", DANA, f"No.\n\n{OFFER}", 1, "<1@x> <2@x> <3@x>"))
    await send(team, "a.eml", message("2@x", SAM, OFFER, 3, "<1@x>"))
    assert await words(team, deal) == [("BUYER", "No."), ("SELLER", OFFER)]


async def test_a_quote_of_the_sellers_words_stops_counting_as_the_buyers(claude_team, model):
    team, finish = claude_team, tool("finish", summary="Done")
    update = {"key": "meddpicc_identify_pain", "value": "Slow", "signal": "green", "quotes": [PAIN]}
    model.script = lambda r: (
        [tool("update_fields", updates=[update]), finish] if r.agent == "strategist" else [finish]
    )
    deal = await team.new_deal()
    await send(team, "a.eml", message("2@x", DANA, f"We need more time.\n\n{OFFER}", 1, "<1@x>"))
    await team.ingest_and_watch(deal, "One more thing.")

    async def pain():
        field = (await team.fields(deal, "signal evidence { author { side } }"))["meddpicc_identify_pain"]
        return field["signal"] == "GREEN", "BUYER" in [one["author"]["side"] for one in field["evidence"]]

    assert await pain() == (True, True)
    await send(team, "a.eml", message("1@x", SAM, OFFER, 2))
    assert await pain() == (False, False)


async def test_a_reply_is_mended_when_it_leaves_the_inbox(team):
    deal = await team.new_deal(contacts=[])
    await send(team, "a.eml", message("2@x", DANA, f"No.\n\n{OFFER}", 1, "<1@x>"))
    await send(team, "a.eml", message("1@x", SAM, OFFER, 2))
    await team.do("assignEvent", eventId=(await inbox(team))[0]["id"], dealId=deal)
    assert sorted(text for _, text in await words(team, deal)) == ["No.", OFFER]


@pytest.mark.parametrize("together", [True, False])
async def test_two_mails_with_one_message_id_are_both_kept_once(team, together):
    deal = await team.new_deal()
    order, cancellation = message("1@x", DANA, "We order 20 seats.", 2), message("1@x", DANA, "We cancel.", 1)
    for file in [mbox(order, cancellation)] if together else [order, cancellation]:
        await send(team, "mail", file)
    copy = order.replace("Re:", "[EXT] Re:").replace("We order", "Checked by our gateway.\n\nWe order")
    assert await send(team, "mail", mbox(cancellation, copy, order)) == {"unchanged": 3}
    assert await words(team, deal) == [("BUYER", "We cancel."), ("BUYER", "We order 20 seats.")]
