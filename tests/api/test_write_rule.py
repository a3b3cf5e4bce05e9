"""Late mail, the CRM's values and people's saves, through a real server and both engines."""

from base64 import b64encode
from datetime import UTC, datetime, timedelta

import pytest

from domain.agents.actions import CreateTask
from domain.playbooks.fields import Signal
from tests.model_server import call
from tests.runs.test_backtests import FINISH, only, write
from tests.support.agents import agent_does, buyer_says, writes
from tests.support.client import BUYER, SELLER
from tests.support.runs import settled

OFFER = "We agree to $20,000 for the first year"
SIGNING = "We will sign the contract by June 30, 2099"
PROPOSALS = "proposals { id key text buyerSaidOtherwise evidence { quote } field { text } }"


def days_ago(days):
    return (datetime.now(UTC) - timedelta(days=days)).isoformat()


async def imports(team, deal, amount="60000", close_date="2099-03-25"):
    content = f"ID,Amount,Close date\n{deal},{amount},{close_date}\n"
    await team.do("importFile", filename="deals.csv", contentBase64=b64encode(content.encode()).decode())


@pytest.fixture(params=["team", "claude_team"])
def either_team(request, model):
    updates = [
        {"key": "amount", "value": 20000, "quotes": [OFFER]},
        {"key": "close_date", "value": "2099-06-30", "quotes": [SIGNING]},
    ]
    model.script = only("crm-updater", call("update_fields", updates=updates))
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("first", ["import", "mail"])
async def test_the_buyer_said_otherwise(either_team, first):
    team, deal = either_team, await either_team.new_deal()
    if first == "import":
        await imports(team, deal)
    await team.ingest_and_watch(deal, f"{OFFER}. {SIGNING}.", occurredAt=days_ago(1))
    await imports(team, deal)

    found = {one["key"]: one for one in (await team.deal(deal, PROPOSALS))["proposals"]}
    assert {key: (one["field"]["text"], one["text"]) for key, one in found.items()} == {
        "amount": ("USD 60,000", "USD 20,000"),
        "close_date": ("2099-03-25", "2099-06-30"),
    }
    assert all(one["buyerSaidOtherwise"] for one in found.values())
    assert OFFER in found["amount"]["evidence"][0]["quote"]

    await team.do("acceptProposal", id=found["amount"]["id"])
    await team.do("rejectProposal", id=found["close_date"]["id"])
    await imports(team, deal)
    await team.do("runAgents", dealId=deal)
    await settled(team)
    fields = await team.fields(deal)
    assert (fields["amount"]["text"], fields["close_date"]["text"]) == ("USD 20,000", "2099-03-25")
    assert (await team.deal(deal, "proposals { id }"))["proposals"] == []


@pytest.mark.parametrize("way", ["undoRun", "deleteEvent"])
async def test_a_quote_that_agrees_comes_and_goes_and_the_value_stays_the_crms(either_team, way):
    team, deal = either_team, await either_team.new_deal()
    await imports(team, deal, "20000")
    event = (await team.ingest(deal, f"{OFFER}. {SIGNING}.", occurredAt=days_ago(1)))["event"]
    await settled(team)

    async def amount():
        field = (await team.fields(deal))["amount"]
        return field["text"], field["updatedBy"]["kind"], len(field["evidence"])

    assert await amount() == ("USD 20,000", "IMPORT", 1)
    await team.do(way, **{"id": event["run"]["id"]} if way == "undoRun" else {"eventId": event["id"]})
    assert await amount() == ("USD 20,000", "IMPORT", 0)
    assert (await team.deal(deal, "proposals { id }"))["proposals"] == []


async def test_a_disagreement_goes_when_its_speaker_is_not_the_buyer(app, team):
    deal = await team.new_deal()
    event = await buyer_says(app, team.actor, deal, OFFER)
    await imports(team, deal)
    _, [result] = await agent_does(app, team.workspace_id, deal, "crm-updater", writes("amount", 2, OFFER))
    assert not result.refused
    await team.do("correctSide", eventId=event.id, email=BUYER["email"], side="PARTNER")
    assert (await team.deal(deal, "proposals { id }"))["proposals"] == []


async def test_late_mail_does_not_turn_the_clock_back_but_a_review_may(claude_team, model):
    team, deal = claude_team, await claude_team.new_deal()
    model.script = only("crm-updater", write("amount", 20000, OFFER))
    await team.ingest_and_watch(deal, OFFER, occurredAt=days_ago(20))
    model.script = only("crm-updater", write("amount", 9000, "The pilot is $9,000"))
    await team.ingest_and_watch(deal, "The pilot is $9,000.", occurredAt=days_ago(80))
    assert (await team.fields(deal))["amount"]["text"] == "USD 20,000"

    await team.do("runAgents", dealId=deal)
    await settled(team)
    assert (await team.fields(deal))["amount"]["text"] == "USD 9,000"


async def test_the_first_sync_after_an_import_keeps_the_agents_findings(team):
    deal = await team.new_deal()
    await imports(team, deal, close_date="")
    await team.ingest_and_watch(deal, f"{OFFER}. {SIGNING}.")
    before = await team.fields(deal)
    assert (before["amount"]["text"], before["close_date"]["text"]) == ("USD 20,000", "2099-06-30")

    values = [{"key": "amount", "value": 60000}, {"key": "close_date", "value": None}]
    await team.do("syncFields", dealId=deal, values=values)
    assert await team.fields(deal) == before


async def test_a_persons_signal_keeps_the_value_and_its_quotes_and_stands(app, team):
    deal, key = await team.new_deal(), "meddpicc_champion"
    event = await buyer_says(app, team.actor, deal, OFFER)
    await agent_does(
        app, team.workspace_id, deal, "strategist", writes(key, "Dana", OFFER, signal=Signal.RED)
    )

    async def saved(**input):
        selection = "field { value signal evidence { quote } }"
        field = (await team.do("setFieldValue", selection, dealId=deal, key=key, **input))["field"]
        return field["value"], field["signal"], len(field["evidence"])

    assert await saved(signal="GREEN") == ("Dana", "GREEN", 1)
    await team.do("correctSide", eventId=event.id, email=BUYER["email"], side="PARTNER")
    assert await saved(value="Dana") == ("Dana", "GREEN", 1)
    assert await saved(signal=None) == ("Dana", None, 1)
    assert (await team.refused("setFieldValue", dealId=deal, key=key))["code"] == "INVALID"
    assert await saved(value=None) == (None, None, 0)


async def test_a_save_of_a_stale_revision_gives_the_present_one(team):
    deal, playbook = await team.new_deal(), (await team.playbook())["id"]
    [stakeholder] = (await team.deal(deal, "stakeholders { id }"))["stakeholders"]

    async def saved_twice(mutation, selection, first, second):
        saved = await team.do(mutation, selection, **first)
        late = await team.mutate(mutation, selection, **first | second)
        assert [error["code"] for error in late.pop("userErrors")] == ["CONFLICT"]
        assert late == saved

    first = {"dealId": deal, "key": "risks", "value": "Mine", "expectedRevision": 0}
    await saved_twice("setFieldValue", "field { value revision }", first, {"value": "Theirs"})
    first = {"id": stakeholder["id"], "role": "USER", "expectedRoleRevision": 0}
    await saved_twice("updateStakeholder", "stakeholder { role }", first, {"role": "LEGAL"})
    seen = await team.playbook("layout { revision } fields { key revision }")
    first = {"playbookId": playbook, "topRow": ["amount"], "sections": []}
    first["expectedRevision"] = seen["layout"]["revision"]
    selection = "playbook { layout { revision topRow { key } } }"
    await saved_twice("saveOverviewLayout", selection, first, {"topRow": []})
    await team.do("reorderFields", playbookId=playbook, keys=["amount", "stage"])  # which edits neither
    first = {"playbookId": playbook, "fieldKey": "stage", "label": "Phase"}
    first["expectedRevision"] = next(one["revision"] for one in seen["fields"] if one["key"] == "stage")
    await saved_twice("updateField", "field { label revision }", first, {"label": "Step"})


@pytest.mark.parametrize("way", ["person", "sync", "import", "undo", "deleted event", "merge"])
async def test_a_proposal_closes_when_its_value_changes(app, team, way):
    deal = await team.new_deal()
    first = await buyer_says(app, team.actor, deal, "The pilot is under way")
    await buyer_says(app, team.actor, deal, "We have signed it", occurred_at=datetime.now(UTC))
    await team.do("syncFields", dealId=deal, values=[{"key": "stage", "value": None}])

    async def stage_becomes(stage, quote):
        action = writes("stage", stage, quote)
        return (await agent_does(app, team.workspace_id, deal, "crm-updater", action))[0].run_id

    run = way != "merge" and await stage_becomes("evaluation", "The pilot is under way")
    await stage_becomes("closed_won", "We have signed it")
    [proposal] = (await team.deal(deal, "proposals { id }"))["proposals"]

    values = [{"key": "stage", "value": "proposal"}]
    if way == "person":
        await team.do("setFieldValue", dealId=deal, **values[0])
    elif way == "sync":
        await team.do("syncFields", dealId=deal, values=values)
    elif way == "import":
        content = b64encode(f"ID,Stage\n{deal},proposal\n".encode()).decode()
        await team.do("importFile", filename="deals.csv", contentBase64=content)
    elif way == "undo":
        await team.do("undoRun", id=run)
    elif way == "deleted event":
        await team.do("deleteEvent", eventId=first.id)
    else:
        await team.do("mergeDeals", keepId=deal, mergeId=await team.new_deal("Other", values=values))
    found = await team.query("query ($id: ID!) { node(id: $id) { ... on Proposal { status } } }", **proposal)
    assert found["node"]["status"] == "REPLACED"


@pytest.mark.parametrize("status", ["todo", "recommended"])
async def test_undone_work_comes_back_only_after_another_event(app, team, status):
    deal = await team.new_deal()
    await buyer_says(app, team.actor, deal, OFFER)

    async def makes(description):
        action = CreateTask(description, status, "It is a gap")
        turn, [result] = await agent_does(app, team.workspace_id, deal, "next-steps", action)
        return turn.run_id, result.refused

    await team.do("undoRun", id=(await makes("Send Dana the pricing"))[0])
    assert (await makes("Send the pricing to Dana"))[1]
    await buyer_says(app, team.actor, deal, "Please send the pricing.")
    assert not (await makes("Send Dana the pricing"))[1]


async def test_an_agent_is_told_in_its_next_prompt_that_its_green_was_held(claude_team, model):
    team, deal = claude_team, await claude_team.new_deal()
    update = {
        "key": "meddpicc_champion",
        "value": "Dana",
        "signal": "green",
        "quotes": ["Dana is our champion"],
    }
    prompts = []

    def script(request):
        if request.agent != "strategist":
            return [FINISH]
        prompts.append(request.text)
        return [call("update_fields", updates=[update]), FINISH]

    model.script = script
    await team.ingest_and_watch(deal, "Dana is our champion.", SELLER)
    await team.ingest_and_watch(deal)
    assert ["but your quotes are from: seller" in prompt for prompt in prompts] == [False, True]
