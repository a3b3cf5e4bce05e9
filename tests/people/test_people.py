"""People, accounts and teams, and sides that follow what is known now."""

from domain.agents.actions import UpdateContact
from domain.playbooks.fields import Signal
from tests.imports.files import send
from tests.people.office import ADA, KIM, LEE, arrives, mailed, seller, sides_in
from tests.support.agents import agent_does, writes
from tests.support.client import BUYER, SELLER, eventually
from tests.support.runs import settled

ACCOUNT = "account { name domains } accountInferred"
PAIN = "Manual reporting costs us forty hours a week"


async def found(client, **filter):
    query = "query ($filter: DealFilter) { deals(filter: $filter) { nodes { id } } }"
    return [deal["id"] for deal in (await client.query(query, filter=filter))["deals"]["nodes"]]


async def test_an_account_is_inferred_until_the_crm_or_a_person_names_it(team):
    first, second = (
        await team.new_deal(),
        await team.new_deal(contacts=[LEE, {"email": "x.invented@gmail.com"}]),
    )
    inferred = {"account": {"name": "buyer.example", "domains": ["buyer.example"]}, "accountInferred": True}
    assert [await team.deal(id, ACCOUNT) for id in (first, second)] == [inferred, inferred]
    await team.do("saveContact", dealId=second, contact=ADA)
    assert (await team.deal(second, ACCOUNT))["account"] is None
    await team.do("saveContact", dealId=second, contact=ADA | {"side": "PARTNER"})
    assert await team.deal(second, ACCOUNT) == inferred

    made = await team.do(
        "saveAccount", "account { id }", name="Buyer Inc", domains=["buyer.example", "old.example"]
    )
    account = await team.query(
        "query ($id: ID!) { account(id: $id) { deals { nodes { id } } } }", **made["account"]
    )
    assert account["account"]["deals"]["nodes"] == [{"id": first}, {"id": second}]
    assert (await team.query("{ accounts { nodes { name } } }"))["accounts"]["nodes"] == [
        {"name": "Buyer Inc"}
    ]
    assert (await team.deal(await team.new_deal(), "account { name }"))["account"]["name"] == "Buyer Inc"
    for domain in ("gmail.com", "eu.seller.example", "co.uk"):
        assert (await team.refused("saveAccount", name="X", domains=[domain]))["code"] == "INVALID"

    await send(team, "deals.csv", "Deal name,Account,Contact\nA,Newco,Kim Oda (kim@new.example)\nB,NEWCO,\n")
    a, b = await found(team, involving="newco")
    assert await team.deal(b, ACCOUNT) == {
        "account": {"name": "Newco", "domains": ["new.example"]},
        "accountInferred": False,
    }
    assert await found(team, involving="oda kim@") == [a]


async def test_a_person_is_one_record_on_all_their_deals_and_at_all_their_addresses(team):
    home = {"email": "dana.invented@gmail.com"}
    first, second = await team.new_deal(), await team.new_deal(contacts=[home])
    [dana] = (await team.deal(first, "contacts { personId }"))["contacts"]
    await team.do(
        "savePerson", id=dana["personId"], addresses=[BUYER["email"], home["email"], "d@old.example"]
    )
    assert await found(team, personId=dana["personId"]) == [first, second]
    await team.do("deleteDeal", dealId=second)
    event = await mailed(team, {"email": "d@old.example"}, SELLER)
    assert (event["went"], await sides_in(team, event)) == (first, ["BUYER"])
    third = await team.new_deal(contacts=[home])
    [contact] = (await team.deal(third, "contacts { personId name addresses }"))["contacts"]
    assert contact == dana | {
        "name": "Dana Ruiz",
        "addresses": [home["email"], BUYER["email"], "d@old.example"],
    }

    await team.do("savePerson", id=dana["personId"], addresses=[home["email"]])
    [other] = (await team.deal(await team.new_deal(), "contacts { personId }"))["contacts"]
    assert other != dana


async def test_a_member_cannot_change_a_person_or_account_that_others_deals_share(team):
    ben = await seller(team, "Ben Holt")
    await team.new_deal()
    shared = await ben.deal(await ben.new_deal(), "account { id deals { totalCount } } contacts { personId }")
    assert shared["account"]["deals"]["totalCount"] == 1
    assert (await ben.refused("saveAccount", id=shared["account"]["id"], name="X"))["code"] == "FORBIDDEN"
    assert (await ben.refused("savePerson", id=shared["contacts"][0]["personId"], name="X"))[
        "code"
    ] == "FORBIDDEN"


async def test_collaborators_and_managers_read_and_work_on_a_deal(team):
    anna, ben, boss, chief, other = [await seller(team, f"User {letter}") for letter in "ABCDE"]
    deal = await anna.new_deal()
    await anna.do("updateDeal", dealId=deal, collaboratorIds=[ben.user_id])
    await team.do("updateUser", id=ben.user_id, managerId=boss.user_id)
    await team.do("updateUser", id=boss.user_id, managerId=chief.user_id)
    assert (await team.refused("updateUser", id=chief.user_id, managerId=ben.user_id))["code"] == "INVALID"
    for client in (anna, ben, boss, chief):
        await client.do("createTask", dealId=deal, description=f"Call {client.user_id}")
        assert await found(client) == [deal] and (await client.deal(deal, "viewerCanEdit"))["viewerCanEdit"]
    assert (await other.deal(deal, "id"), await found(other)) == (None, [])
    assert (await boss.query("{ tasks { totalCount } deals { totalCount } }")) == {
        "tasks": {"totalCount": 4},
        "deals": {"totalCount": 1},
    }
    for client in (ben, boss):
        assert (await client.refused("deleteDeal", dealId=deal))["code"] == "FORBIDDEN"
        assert (await client.refused("updateDeal", dealId=deal, sellerId=ben.user_id))["code"] == "FORBIDDEN"
    await anna.do("updateDeal", dealId=deal, collaboratorIds=[])
    assert await boss.deal(deal, "id") is None


async def test_earlier_passages_and_their_signals_follow_a_contact(app, team):
    deal = await team.new_deal()
    event = await mailed(team, KIM, SELLER, dealId=deal, kind="CALENDAR", text=f"{PAIN}.")
    green = writes("meddpicc_identify_pain", "Reporting", PAIN, signal=Signal.GREEN)
    await agent_does(app, team.workspace_id, deal, "strategist", green)

    async def after_saving(side):
        await team.do("saveContact", dealId=deal, contact=KIM | {"side": side})
        [side] = await sides_in(team, event)
        return side, (await team.fields(deal, "signal"))["meddpicc_identify_pain"]["signal"]

    await team.write_document(
        "PLAYBOOK.md", "No triggers."
    )  # so that the local engine leaves the value alone
    assert await after_saving("BUYER") == ("BUYER", "GREEN")
    assert await after_saving("PARTNER") == ("PARTNER", "YELLOW")
    assert await after_saving("UNKNOWN") == ("UNKNOWN", "YELLOW")
    await team.do("correctSide", eventId=event["id"], email=KIM["email"], side="BUYER")
    assert await after_saving("PARTNER") == ("BUYER", "GREEN")


async def test_earlier_passages_follow_users_and_accounts_and_the_agents_run(team):
    deal = await team.new_deal()
    spoken = await mailed(team, {"name": "Eli Stern"}, SELLER, dealId=deal, kind="MEETING")
    written = await mailed(team, {"email": "eli@home.example"}, SELLER, dealId=deal)
    sister = await mailed(team, {"email": "cfo@sister.example"}, SELLER, dealId=deal)
    waiting = await mailed(team, BUYER | {"email": "dana@sister.example"}, SELLER)
    await settled(team, dealId=deal)
    await team.do(
        "createUser",
        name="STERN, Eli",
        email="eli@seller.example",
        role="MEMBER",
        addresses=["eli@home.example"],
    )

    async def both_are_ours():
        return await sides_in(team, spoken) + await sides_in(team, written) == ["SELLER", "SELLER"]

    await eventually(both_are_ours)
    assert "CORRECTION" in [
        cause["kind"] for run in await settled(team, dealId=deal) for cause in run["causes"]
    ]
    account = (await team.deal(deal, "account { id }"))["account"]
    await team.do("saveAccount", **account, domains=["buyer.example", "sister.example"])
    assert await sides_in(team, sister) == ["BUYER"]
    await arrives(team, waiting, deal)


async def test_a_contact_that_an_agent_found_routes_nothing_and_is_no_buyer(app, team):
    deal = await team.new_deal()
    event = await mailed(team, ADA, SELLER, dealId=deal, kind="CALENDAR")
    await agent_does(app, team.workspace_id, deal, "crm-updater", UpdateContact(ADA["name"]))
    assert (await team.deal(deal, "contacts { email origin }"))["contacts"][1] == {
        "email": ADA["email"],
        "origin": "AGENT",
    }
    assert (await sides_in(team, event), (await mailed(team, ADA, SELLER))["went"]) == (["UNKNOWN"], "inbox")
    await team.do("saveContact", dealId=deal, contact=ADA)
    assert (await sides_in(team, event), (await mailed(team, ADA, SELLER))["went"]) == (["BUYER"], deal)
