"""The seller, the date and the thread decide where an event goes, and what is unsure waits in private."""

from datetime import date, timedelta
from io import BytesIO

import pytest

from domain.services.imports.imports import ImportFile, ImportOptions, import_files
from tests.imports.files import call, inbox, mail, mbox, send, timeline
from tests.people.office import ADA, KIM, LEE, arrives, event_as, mailed, seller
from tests.support.client import BUYER, SELLER, eventually


def days_ago(days):
    return (date.today() - timedelta(days=days)).isoformat()


@pytest.mark.parametrize("side", ["BUYER", "PARTNER"])
async def test_a_consultants_mail_to_other_sellers_waits_for_them_alone(team, side):
    anna, ben, cleo = [await seller(team, name) for name in ("Anna Berg", "Ben Holt", "Cleo Vance")]
    deal = await anna.new_deal(contacts=[ADA | {"side": side}])
    to_ben = await mailed(ben, {"email": "hr@advice.example"}, ben.person, text="About the severance.")
    to_cleo = await mailed(cleo, ADA, cleo.person, text="Their budget is frozen.")
    assert (to_ben["went"], to_cleo["went"], await timeline(anna, deal)) == ("inbox", "inbox", [])
    for event, reader in ((to_ben, ben), (to_cleo, cleo)):
        assert [one for one in (team, anna, ben, cleo) if await event_as(one, event["id"])] == [reader]
    assert await inbox(team) == []
    counts = (await team.query("{ inboxCounts { user { name } count } }"))["inboxCounts"]
    assert [(one["user"]["name"], one["count"]) for one in counts] == [("Ben Holt", 1), ("Cleo Vance", 1)]


async def test_a_partner_routes_nothing_but_follows_a_thread_and_suggests_the_deal(team):
    deal = await team.new_deal(contacts=[BUYER, ADA | {"side": "PARTNER"}])
    other = await team.new_deal(contacts=[KIM])
    alone = await mailed(team, ADA, SELLER)
    assert alone["went"] == "inbox"
    assert await event_as(team, alone["id"], "suggestedDeals { id }") == {"suggestedDeals": [{"id": deal}]}
    first = await mailed(team, BUYER, SELLER, ADA)
    assert (await mailed(team, ADA, SELLER, repliesTo=[first["externalId"]]))["went"] == deal
    assert (await mailed(team, ADA, SELLER, KIM, repliesTo=[first["externalId"]]))["went"] == other


async def test_the_seller_the_date_and_the_thread_decide(team):
    anna, ben = await seller(team, "Anna Berg"), await seller(team, "Ben Holt")
    won = [{"key": "stage", "value": "closed_won"}, {"key": "close_date", "value": days_ago(300)}]
    last_year = await anna.new_deal("Contract", values=won, openedOn=days_ago(500))
    renewal = await anna.new_deal("Renewal", openedOn=days_ago(60))
    new = await ben.new_deal("New")
    assert (await mailed(anna, BUYER, anna.person))["went"] == renewal
    assert (await mailed(anna, BUYER, anna.person, days_ago=365))["went"] == last_year
    assert (await mailed(anna, BUYER, anna.person, days_ago=150))["why"] == "NO_MATCH"
    first = await mailed(ben, BUYER, ben.person)
    assert (first["went"], first["why"]) == (new, "CONTACT")
    assert (await mailed(ben, BUYER, anna.person, ben.person))["why"] == "SEVERAL"
    reply = await mailed(ben, BUYER, anna.person, ben.person, repliesTo=[first["externalId"]])
    assert (reply["went"], reply["why"]) == (new, "THREAD")
    assert (await mailed(ben, KIM, ben.person, repliesTo=[first["externalId"]]))["went"] == "inbox"


async def test_a_colleague_outside_the_team_follows_only_a_thread_that_they_were_on(team):
    engineer, newcomer = await seller(team, "Eve Marsh"), await seller(team, "Ned Cole")
    deal = await team.new_deal()
    first = await mailed(team, BUYER, SELLER, engineer.person)
    thread = {"repliesTo": [first["externalId"]]}
    assert (await mailed(engineer, BUYER, engineer.person, **thread))["went"] == "hidden"
    assert (await mailed(newcomer, BUYER, newcomer.person, **thread))["went"] == "inbox"
    again = await mailed(engineer, BUYER, SELLER, engineer.person, externalId=first["externalId"])
    assert (again["went"], len(await timeline(team, deal)), await inbox(engineer)) == ("hidden", 2, [])


async def test_the_inbox_is_matched_again_by_itself(team):
    ben = await seller(team, "Ben Holt")
    early, bens = await mailed(team, BUYER, SELLER), await mailed(ben, LEE, ben.person)
    deal = await team.new_deal()
    await arrives(team, early, deal)
    await team.do("updateDeal", dealId=deal, collaboratorIds=[ben.user_id])
    await arrives(team, bens, deal)

    reply = await mailed(team, KIM, SELLER, repliesTo=["<parent@mail.example>"])
    await mailed(team, KIM, SELLER, externalId="<parent@mail.example>", dealId=deal)
    await arrives(team, reply, deal)

    twin = await team.new_deal()
    unsure = await mailed(team, BUYER, SELLER)
    assert unsure["why"] == "SEVERAL"
    await team.do("deleteDeal", dealId=twin)
    await arrives(team, unsure, deal)


async def test_the_command_line_imports_mail_without_making_the_admin_a_reader(app, team):
    ben = await seller(team, "Ben Holt")
    box = mbox(
        mail("nurse@clinic.example", ben.person["email"]), mail("x@else.example", "intern@seller.example")
    )
    for expected in ((2, 0), (0, 2)):
        files = [ImportFile("a.mbox", lambda: BytesIO(box.encode()))]
        report = await import_files(app.ports, team.actor, files, ImportOptions())
        assert (report.waiting, report.unchanged) == expected
    [bens], [nobodys] = await inbox(ben), await inbox(team)
    assert bens["id"] != nobodys["id"]

    await team.do("updateUser", id=ben.user_id, active=False)

    async def admin_reads_both():
        return len(await inbox(team)) == 2

    await eventually(admin_reads_both)


async def test_assigning_a_call_adds_nobody_unasked_and_a_dry_run_says_what_follows(team):
    deal = await team.new_deal(contacts=[])
    for number, prospect in enumerate(("Pia Lund", "Omar Reed", "Ivy Chen")):
        await send(team, f"call-{number}.vtt", call("Sam Seller", "Eli Stern", prospect))
    await send(team, "follow-up.vtt", call("Sam Seller", "Pia Lund"))
    waiting = {one["subject"]: one["id"] for one in await inbox(team)}
    outcome = "addedContacts { name side } followers { subject deal { id } } alsoMatched"
    move = {"eventId": waiting["call-0"], "dealId": deal}
    assert await team.do("assignEvent", outcome, **move, dryRun=True) == {
        "addedContacts": [],
        "followers": [],
        "alsoMatched": 0,
    }
    move["contacts"] = [{"name": "Pia Lund"}]
    preview = await team.do("assignEvent", outcome, **move, dryRun=True)
    assert preview["addedContacts"] == [{"name": "Pia Lund", "side": "BUYER"}]
    assert preview["followers"] == [{"subject": "follow-up", "deal": None}]
    assert len(await inbox(team)) == 4 and (await team.deal(deal, "contacts { name }"))["contacts"] == []
    done = await team.do("assignEvent", outcome, **move)
    assert done == preview | {"followers": [{"subject": "follow-up", "deal": {"id": deal}}]}
    assert sorted(one["subject"] for one in await inbox(team)) == ["call-1", "call-2"]


async def test_assigning_infers_an_account_only_from_one_company_domain(team):
    deal, outcome = await team.new_deal(contacts=[]), "addedContacts { email } inferredAccount { domains }"
    mixed, plain = (
        await mailed(team, KIM, SELLER, ADA),
        await mailed(team, {"email": "pat@new.example"}, SELLER),
    )
    done = await team.do("assignEvent", outcome, eventId=mixed["id"], dealId=deal)
    assert done == {"addedContacts": [], "inferredAccount": None}
    assert await team.do("assignEvent", outcome, eventId=plain["id"], dealId=deal) == {
        "addedContacts": [{"email": "pat@new.example"}],
        "inferredAccount": {"domains": ["new.example"]},
    }


async def test_blocked_mail_is_never_stored(team):
    ben, deal = await seller(team, "Ben Holt"), await team.new_deal()
    doctor = {"email": "nurse@mail.clinic.example"}
    earlier = await mailed(ben, doctor, ben.person)
    assert (await team.refused("updateUser", id=ben.user_id, blocked=[]))["code"] == "FORBIDDEN"
    await ben.do("updateUser", id=ben.user_id, blocked=["@Clinic.example"])
    await team.do("updateWorkspace", blocked=[ADA["email"]])
    assert (await mailed(team, doctor, ben.person))["went"] == "a blocked address"
    assert (await mailed(team, ADA, SELLER, dealId=deal))["went"] == "a blocked address"
    assert (await mailed(team, doctor, SELLER))["went"] == "inbox"
    lists = [(await one.query("{ users { name blocked } }"))["users"][0] for one in (ben, team)]
    assert lists == [
        {"name": "Ben Holt", "blocked": ["clinic.example"]},
        {"name": "Ben Holt", "blocked": None},
    ]

    async def is_gone():
        return await event_as(ben, earlier["id"]) is None

    await eventually(is_gone)
