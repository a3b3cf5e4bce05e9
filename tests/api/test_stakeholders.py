"""Stakeholders, through the real server. A scripted model plays the Strategist."""

import io
from datetime import UTC, datetime, timedelta

import pytest

from app.formats.exports import write_deals
from tests.model_server import call
from tests.support.client import BUYER, SELLER, of_kind

FINISH = call("finish", summary="Done")
SAID = "I will push this through for you. Priya Nair signs every contract."
PUSH, SIGNS = "I will push this through", "Priya Nair signs every contract"
CHAMPION = call(
    "update_stakeholder", **BUYER, role="champion", stance="supportive", reason="Acts.", quotes=[PUSH]
)
SIGNER = call("update_stakeholder", name="Priya Nair", role="economic_buyer", quotes=[SIGNS])
STAKEHOLDER = """id person { name email personId } role stance reason met lastHeardAt quiet evidence { quote }
  roleField { id key pinned definition { id label owner { slug } } proposal { id value }
              history { nodes { value by { kind } } } }"""
GAPS = "stakeholderGaps { missingRoles quiet { person { name } } neverMet { person { name } } }"


@pytest.fixture
def admin(claude_team):
    return claude_team


@pytest.fixture
def strategist(admin, model):
    """Sends in the buyer's mail, to which an agent answers with these calls. Gives the run's updates."""

    async def answers(deal, *calls, text=SAID, agent="strategist"):
        model.script = lambda request: (
            list(calls) if (request.agent, request.turn) == (agent, 0) else [FINISH]
        )
        return await admin.ingest_and_watch(deal, text)

    return answers


async def stakeholders(client, deal):
    found = (await client.deal(deal, f"stakeholders {{ {STAKEHOLDER} }}"))["stakeholders"]
    return {one["person"]["name"]: one for one in found}


def history(stakeholder):
    return [(one["value"], one["by"]["kind"]) for one in stakeholder["roleField"]["history"]["nodes"]]


def names(found):
    return [one["person"]["name"] for one in found]


async def test_the_strategist_keeps_roles_and_stances_with_quotes(admin, strategist, model):
    deal = await admin.new_deal(contacts=[BUYER, SELLER])
    updates = await strategist(deal, CHAMPION, SIGNER)

    dana, priya = (await stakeholders(admin, deal)).values()
    assert (dana["role"], dana["stance"], dana["reason"]) == ("CHAMPION", "SUPPORTIVE", "Acts.")
    assert dana["evidence"] == [{"quote": PUSH}]
    assert (priya["role"], priya["met"], priya["lastHeardAt"]) == ("ECONOMIC_BUYER", False, None)
    assert of_kind(updates, "FIELD_WRITTEN") == [
        "Role of Dana Ruiz: champion",
        "Stance of Dana Ruiz: supportive",
        "Role of Priya Nair: economic_buyer",
    ]
    gaps = (await admin.deal(deal, GAPS))["stakeholderGaps"]
    assert gaps["missingRoles"] == ["TECHNICAL", "USER", "PROCUREMENT", "LEGAL"]
    field = dana["roleField"]
    assert field["definition"]["owner"] == {"slug": "strategist"}
    for id in (dana["id"], field["id"], field["definition"]["id"]):
        assert await admin.query("query ($id: ID!) { node(id: $id) { id } }", id=id) == {"node": {"id": id}}

    model.requests.clear()
    await strategist(deal, text="Thanks for your time.")
    briefs = {request.agent: request.text for request in model.requests}
    assert f'<role by="agent">champion<quote>{PUSH}</quote></role>' in briefs.pop("strategist")
    assert briefs and not any("<stakeholder " in brief for brief in briefs.values())


async def test_they_stay_out_of_the_playbooks_fields(admin, strategist, claude_app):
    deal = await admin.new_deal()
    await strategist(deal, CHAMPION)
    key = (await stakeholders(admin, deal))["Dana Ruiz"]["roleField"]["key"]
    await admin.do("setFieldValue", dealId=deal, key=key, value="champion", signal="RED")

    now = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
    listed = await admin.deal(deal, f'fields {{ key }} fieldsAsOf(at: "{now}") {{ key }}')
    pipeline = await admin.query("{ pipeline { signals { key } } }")
    exported = io.StringIO()
    await write_deals(claude_app.store, admin.workspace_id, exported)
    assert "stakeholder" not in f"{listed} {pipeline} {exported.getvalue()}"
    assert "champion" not in exported.getvalue().splitlines()[1]
    filtered = await admin.post(
        f'{{ deals(filter: {{fields: [{{key: "{key}", isSet: true}}]}}) {{ totalCount }} }}'
    )
    assert "No playbook has a field" in filtered.json()["errors"][0]["message"]


async def test_what_is_not_shown_or_not_the_agents_is_refused(admin, strategist):
    deal = await admin.new_deal(contacts=[BUYER, SELLER])
    key = (await stakeholders(admin, deal))["Dana Ruiz"]["roleField"]["key"]
    bad = {
        "not on this deal's timeline": {
            "name": "Priya Nair",
            "role": "user",
            "quotes": ["I hold the budget"],
        },
        "needs a quote": {**BUYER, "role": "user", "quotes": []},
        "takes no part": {"name": "Lee Invented", "role": "user", "quotes": [PUSH]},
        "seller's side": {**SELLER, "role": "user", "quotes": [PUSH]},
        "someone else in each call": {"name": "Speaker 2", "role": "user", "quotes": [PUSH]},
        "a role or a stance": {**BUYER, "quotes": [PUSH]},
        "Bad input": {**BUYER, "role": "boss", "quotes": [PUSH]},
    }
    as_a_field = call("update_fields", updates=[{"key": key, "value": "user", "quotes": [PUSH]}])
    updates = await strategist(deal, *(call("update_stakeholder", **one) for one in bad.values()), as_a_field)
    updates += await strategist(deal, CHAMPION, agent="crm-updater", text="Thanks for your time.")

    reasons = [*bad, "Use update_stakeholder", "owned by Strategist"]
    refusals = of_kind(updates, "WRITE_REFUSED")
    assert [reason for reason, refusal in zip(reasons, refusals, strict=True) if reason not in refusal] == []
    assert [(name, one["role"]) for name, one in (await stakeholders(admin, deal)).items()] == [
        ("Dana Ruiz", None)
    ]


async def test_a_persons_edit_is_pinned_and_the_agent_then_proposes(admin, strategist):
    deal = await admin.new_deal()
    id = (await stakeholders(admin, deal))["Dana Ruiz"]["id"]
    edited = await admin.do("updateStakeholder", "stakeholder { role stance }", id=id, role="USER")
    assert edited["stakeholder"] == {"role": "USER", "stance": None}

    updates = await strategist(deal, CHAMPION)
    dana = (await stakeholders(admin, deal))["Dana Ruiz"]
    assert of_kind(updates, "PROPOSAL_MADE") == ["Proposed for Role of Dana Ruiz: champion"]
    assert (dana["role"], dana["stance"], dana["roleField"]["pinned"]) == ("USER", "SUPPORTIVE", True)
    accepted = await admin.do(
        "acceptProposal", "field { value pinned }", id=dana["roleField"]["proposal"]["id"]
    )
    assert accepted["field"] == {"value": "champion", "pinned": False}

    await admin.do("updateStakeholder", id=id, role=None, pin=False)
    dana = (await stakeholders(admin, deal))["Dana Ruiz"]
    assert history(dana) == [(None, "USER"), ("champion", "AGENT"), ("user", "USER")]
    assert dana["stance"] == "SUPPORTIVE"
    assert (await admin.refused("updateStakeholder", id=f"{id}0", role="USER"))["code"] == "NOT_FOUND"


async def test_removing_a_contact_withdraws_the_proposal_about_them(admin, strategist):
    deal = await admin.new_deal()
    await admin.do("updateStakeholder", id=(await stakeholders(admin, deal))["Dana Ruiz"]["id"], role="USER")
    await strategist(deal, CHAMPION)
    assert len((await admin.deal(deal, "proposals { id }"))["proposals"]) == 1

    await admin.do("removeContact", dealId=deal, contact=BUYER)
    assert await admin.deal(deal, "proposals { id } stakeholders { id }") == {
        "proposals": [],
        "stakeholders": [],
    }


async def test_an_undo_takes_them_back_and_the_same_quote_does_not_restore_them(admin, strategist):
    deal = await admin.new_deal()
    [run] = of_kind(await strategist(deal, CHAMPION, SIGNER), "RUN_FINISHED", "runId")
    undone = await admin.do("undoRun", "reverted { kind name } skipped { name }", id=run)

    assert {"kind": "STAKEHOLDER", "name": "Role of Priya Nair"} in undone["reverted"]
    assert undone["skipped"] == []
    updates = await strategist(deal, CHAMPION, text="Thanks for your time.")
    assert "rejected this value for Role of Dana Ruiz" in of_kind(updates, "WRITE_REFUSED")[0]
    assert [(name, one["role"]) for name, one in (await stakeholders(admin, deal)).items()] == [
        ("Dana Ruiz", None)
    ]


async def test_they_fall_with_the_event_that_they_rest_on(admin, strategist):
    deal = await admin.new_deal()
    await strategist(deal, CHAMPION, SIGNER)
    [event] = (await admin.deal(deal, "events { nodes { id } }"))["events"]["nodes"]
    await admin.do("moveEvent", eventId=event["id"], dealId=None)

    [dana] = (await stakeholders(admin, deal)).values()
    assert (dana["role"], dana["stance"], dana["evidence"], dana["lastHeardAt"]) == (None, None, [], None)


async def test_they_follow_a_contact_who_turns_out_to_be_a_known_person(admin, strategist):
    priya = {"name": "Priya Nair", "email": "priya@buyer.example"}
    other, deal = await admin.new_deal("Other", contacts=[priya]), await admin.new_deal()
    await strategist(deal, SIGNER)
    before = (await stakeholders(admin, deal))["Priya Nair"]
    await admin.do("saveContact", dealId=deal, contact=priya)

    after, elsewhere = [(await stakeholders(admin, id))["Priya Nair"] for id in (deal, other)]
    assert before["person"]["personId"] != after["person"]["personId"] == elsewhere["person"]["personId"]
    assert (after["id"], history(after)) == (before["id"], [("economic_buyer", "AGENT")])
    assert elsewhere["role"] is None

    mended = priya | {"email": "p.nair@buyer.example"}
    await admin.do("saveContact", dealId=deal, contact=mended, replaces=priya)
    await admin.do("saveContact", dealId=deal, contact={"name": "Pat Olsen", "email": priya["email"]})
    found = await stakeholders(admin, deal)
    assert (found["Priya Nair"]["role"], found["Pat Olsen"]["role"]) == ("ECONOMIC_BUYER", None)


async def test_two_contacts_who_are_one_person_keep_what_was_known_of_either(admin):
    private = {"name": "D. Ruiz", "email": "dana@home.example"}
    deal = await admin.new_deal(contacts=[BUYER, private])
    dana, double = (await stakeholders(admin, deal)).values()
    await admin.do("updateStakeholder", id=dana["id"], role="CHAMPION")
    await admin.do("updateStakeholder", id=double["id"], role="USER", stance="SKEPTICAL")
    await admin.do("savePerson", id=dana["person"]["personId"], addresses=[BUYER["email"], private["email"]])

    [dana] = (await stakeholders(admin, deal)).values()
    assert (dana["role"], dana["stance"]) == ("CHAMPION", "SKEPTICAL")


async def test_who_we_have_met_and_heard_from_follows_the_timeline(team):
    """On the local engine, which writes no role."""
    lee, kim = (
        {"name": name, "email": f"{name[:3].lower()}@buyer.example"} for name in ("Lee Park", "Kim Ode")
    )
    deal = await team.new_deal(contacts=[BUYER, lee, kim])
    now = datetime.now(UTC).replace(microsecond=0)
    long_ago, lately = (now - timedelta(days=days) for days in (40, 2))
    await team.ingest_and_watch(deal, SAID, occurredAt=lately.isoformat(), participants=[lee])
    await team.ingest(deal, "Demo agenda", kim, kind="CALENDAR", participants=[BUYER])
    speakers = [{"name": "Lee Park"}, {"name": "Dana Ruiz"}, {"name": "Noor Aziz"}]
    passages = [{"author": one, "text": "Good morning, all."} for one in speakers]
    meeting = await team.ingest(deal, kind="MEETING", occurredAt=long_ago.isoformat(), passages=passages)
    await team.updates(deal, meeting["cursor"])

    async def engagement():
        return {
            name: (one["met"], one["lastHeardAt"] and datetime.fromisoformat(one["lastHeardAt"]), one["role"])
            for name, one in (await stakeholders(team, deal)).items()
        }

    assert await engagement() == {
        "Dana Ruiz": (True, lately, None),
        "Lee Park": (True, long_ago, None),
        "Kim Ode": (False, None, None),
    }
    gaps = (await team.deal(deal, GAPS))["stakeholderGaps"]
    assert (names(gaps["quiet"]), names(gaps["neverMet"])) == (["Lee Park"], ["Kim Ode"])

    await team.do("saveContact", dealId=deal, contact={"name": "Noor Aziz"})
    assert (await engagement())["Noor Aziz"] == (True, long_ago, None)
    await team.do("deleteEvent", eventId=meeting["event"]["id"])
    assert (await engagement())["Dana Ruiz"] == (False, lately, None)
