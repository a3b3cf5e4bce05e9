"""Events find their deal by their participants, or wait in the inbox."""

import pytest

from domain.people.people import name_key
from tests.imports.files import SAM, call, inbox, invitation, mail, mbox, send, timeline
from tests.support.client import BUYER, SELLER, eventually

LEE = {"name": "Lee Park", "email": "lee@buyer.example"}
STRANGER = "Kim Oda <kim@new.example>"
CLOSED = [{"key": "stage", "value": "closed_won"}]


def event(author=BUYER, **more):
    return {"kind": "EMAIL", "passages": [{"author": author, "text": "See you on Monday."}], **more}


async def place_of(client, author=BUYER, participants=(), **more):
    """Of a mail to the admin, who is the seller of the deals that they make."""
    sent = event(author, participants=[SELLER, *participants], **more)
    done = await client.do("ingestEvent", "event { deal { id } }", **sent)
    return (done["event"]["deal"] or {"id": "inbox"})["id"]


async def address_of(client):
    return (await client.query("{ viewer { email } }"))["viewer"]["email"]


async def test_an_address_comes_before_a_domain_and_an_open_deal_before_a_closed_one(team):
    closed = await team.new_deal(values=CLOSED)
    assert await place_of(team) == closed
    danas = await team.new_deal()
    assert await place_of(team, {"email": "new@buyer.example"}) == danas
    lees = await team.new_deal(contacts=[LEE])
    assert [await place_of(team, who) for who in (BUYER, LEE)] == [danas, lees]
    assert await place_of(team, {"email": "newer@buyer.example"}) == "inbox"
    assert await place_of(team, participants=[LEE]) == "inbox"
    for waiting in await inbox(team, "suggestedDeals { id }"):
        assert waiting["suggestedDeals"] == [{"id": danas}, {"id": lees}, {"id": closed}]


async def test_an_adviser_on_two_deals_follows_the_buyer_beside_them(team):
    adviser = {"email": "ada@advice.example"}
    danas = await team.new_deal(contacts=[BUYER, adviser | {"side": "PARTNER"}])
    await team.new_deal(contacts=[adviser | {"side": "PARTNER"}])
    assert await place_of(team, adviser) == "inbox"
    assert await place_of(team, adviser, participants=[BUYER]) == danas


async def test_a_public_mail_domain_or_a_first_name_matches_nothing(team):
    await team.new_deal(contacts=[{"name": "Dana", "email": "invented.dana@gmail.com"}])
    assert await place_of(team, {"email": "invented.other@gmail.com"}) == "inbox"
    assert await place_of(team, {"name": "Dana"}, kind="MEETING") == "inbox"


@pytest.mark.parametrize("written", ["RUIZ, Dana", "Dana  Ruíz", "Dana Ruiz (Buyer Inc)", "Dana Ruiz, PhD"])
def test_a_name_is_known_however_a_call_tool_writes_it(written):
    assert name_key(written) == "dana ruiz"
    assert name_key("Dana (Buyer Inc)") != name_key("Dana (Seller Ltd)")


async def test_a_call_is_matched_by_name(team):
    deal = await team.new_deal()
    assert await send(team, "call.vtt", call("Seller, Sam", "Ruiz, Dana")) == {"created": 1, "runs": 1}
    [stored] = await timeline(team, deal, "participants { email side }")
    assert stored["participants"] == [
        {"email": SELLER["email"], "side": "SELLER"},
        {"email": BUYER["email"], "side": "BUYER"},
    ]


async def test_the_index_follows_the_contacts(team):
    deal = await team.new_deal()
    await team.do("removeContact", dealId=deal, contact=BUYER)
    assert await place_of(team) == "inbox"
    await team.do("saveContact", dealId=deal, contact=LEE)
    assert await eventually(lambda: timeline(team, deal))
    assert await inbox(team) == []


async def test_internal_mail_is_kept_only_on_a_named_deal(team):
    deal, internal = await team.new_deal(), mail(SAM, "boss@seller.example")
    assert await send(team, "a.eml", internal) == {"skipped": {"internal mail": 1}}
    done = await team.do("ingestEvent", "event { id } skipped", **event(SELLER))
    assert done == {"event": None, "skipped": "internal mail"}
    assert await send(team, "a.eml", internal, dealId=deal) == {"created": 1, "runs": 1}
    assert await place_of(team, SELLER, kind="NOTE") == "inbox"


async def test_assigning_adds_contacts_and_matches_the_rest(team):
    deal = await team.new_deal(contacts=[{"email": "invented.dana@gmail.com"}])
    box = mbox(mail(STRANGER, subject="First"), mail("pat@new.example", days_ago=30), mail("x@else.example"))
    assert await send(team, "a.mbox", box) == {"waiting": 3}
    [first] = [one for one in await inbox(team) if one["subject"] == "First"]

    done = await team.do("assignEvent", "alsoMatched", eventId=first["id"], dealId=deal)
    assert done == {"alsoMatched": 1}
    after = await team.deal(deal, "contacts { email } runs { nodes { id } }")
    assert after["contacts"][:2] == [{"email": "invented.dana@gmail.com"}, {"email": "kim@new.example"}]
    [run] = after["runs"]["nodes"]
    assert await timeline(team, deal, "historic run { id } passages { author { side } }") == [
        {"historic": historic, "run": run, "passages": [{"author": {"side": "BUYER"}}]}
        for historic in (False, True)
    ]
    assert len(await inbox(team)) == 1
    assert await send(team, "a.mbox", box) == {"unchanged": 3}
    assert (await team.refused("assignEvent", eventId=first["id"], dealId=deal))["code"] == "NOT_FOUND"


async def test_a_series_leaves_the_inbox_with_its_changes(team):
    deal = await team.new_deal()
    await send(team, "a.ics", invitation(guest="kim@new.example", more="RRULE:FREQ=WEEKLY\n"))
    [series] = await inbox(team)
    await send(
        team, "b.ics", invitation(1, guest=None, method="CANCEL", more="RECURRENCE-ID:20990112T100000Z\n")
    )
    assert await team.do("assignEvent", "alsoMatched", eventId=series["id"], dealId=deal) == {
        "alsoMatched": 1
    }


async def test_a_waiting_event_moves_when_an_import_finds_its_deal(team):
    message = mail()
    assert await send(team, "a.eml", message) == {"waiting": 1}
    [waiting] = await inbox(team, "id")
    deal = await team.new_deal()
    assert await send(team, "a.eml", message) == {"created": 1, "runs": 1}
    assert (await timeline(team, deal, "id"), await inbox(team)) == ([waiting], [])


async def test_a_discarded_event_does_not_come_back(team):
    message = mail(STRANGER)
    member = await team.new_user("MEMBER")
    await send(member, "a.eml", message)
    [waiting] = await inbox(team)
    await team.do("discardEvent", eventId=waiting["id"])
    for client in (team, member):
        assert await send(client, "a.eml", message) == {"skipped": {"discarded or deleted earlier": 1}}
    assert await inbox(team) == []


async def test_discarding_ones_own_copy_does_not_keep_the_mail_off_a_colleagues_deal(team):
    member, message = await team.new_user("MEMBER"), mail()
    await team.new_deal()
    await send(member, "a.eml", message)
    await member.do("discardEvent", eventId=(await inbox(member))[0]["id"])
    assert await send(team, "a.eml", message) == {"created": 1, "runs": 1}


async def test_only_participants_senders_and_admins_see_the_inbox(team):
    recipient, other = await team.new_user("MEMBER"), await team.new_user("MEMBER")
    message = mail(STRANGER, await address_of(recipient))
    await send(team, "a.eml", message)
    [waiting] = await inbox(recipient)
    own = await other.new_deal()
    for outsider in (other, await team.new_user("VIEWER"), await team.new_user("INTEGRATION")):
        assert await inbox(outsider) == []
        assert await outsider.query("query ($id: ID!) { event(id: $id) { id } }", id=waiting["id"]) == {
            "event": None
        }
        assert (await outsider.refused("discardEvent", eventId=waiting["id"]))["code"] == "NOT_FOUND"
    assert (await other.refused("assignEvent", eventId=waiting["id"], dealId=own))["code"] == "NOT_FOUND"

    await send(other, "note.txt", "Ring the bank.")
    assert [one["subject"] for one in await inbox(other)] == ["note"]
    assert len(await inbox(team)) == 2


async def test_a_members_mail_neither_lands_on_nor_reveals_anothers_deal(team):
    member, deal, message = await team.new_user("MEMBER"), await team.new_deal(), mail()
    await send(team, "a.eml", message)
    assert await send(member, "a.eml", message) == {"waiting": 1}
    assert await place_of(member) == "inbox"
    waiting = await inbox(member, "id suggestedDeals { id }")
    assert [one["suggestedDeals"] for one in waiting] == [[], []]
    assert (await member.refused("assignEvent", eventId=waiting[0]["id"], dealId=deal))["code"] == "NOT_FOUND"
    assert await team.do("matchInbox", "matched") == {"matched": 0}
    assert len(await timeline(team, deal)) == 1

    # An admin may still put it there, and it is then not there twice.
    await team.do("assignEvent", eventId=waiting[1]["id"], dealId=deal)
    assert (len(await timeline(team, deal)), len(await inbox(team))) == (1, 1)


async def test_a_batch_takes_each_event_on_its_own(team):
    deal = await team.new_deal()
    other = await team.new_deal(contacts=[{"email": "kim@new.example"}])
    events = [
        event(externalId="1"),
        event(externalId="1"),
        event({"email": "kim@new.example"}, externalId="1"),
        event(dealId="deal_none"),
        event(passages=[]),
        event(dealId=deal),
    ]
    selection = "results { duplicate event { deal { id } } userErrors { field } }"
    results = (await team.do("ingestEvents", selection, events=events))["results"]
    assert [r["event"] and r["event"]["deal"]["id"] for r in results] == [deal, deal, other, None, None, deal]
    assert [r["duplicate"] for r in results] == [False, True, False, False, False, False]
    assert results[4]["userErrors"] == [{"field": ["input", "events", "4", "passages"]}]
    assert (await team.deal(deal, "runs { totalCount }"))["runs"]["totalCount"] == 1
    assert (await team.refused("ingestEvents", events=[event()] * 201))["code"] == "LIMIT_EXCEEDED"
