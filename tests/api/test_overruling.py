"""What a person has rejected, undone, approved or switched off stays so."""

from base64 import b64encode

import pytest

from domain.evaluation.corrections import corrected_deals
from domain.evaluation.scoring import Label
from domain.playbooks.fields import Signal
from domain.services.deals.contexts import timeline_of
from tests.model_server import call
from tests.runs.test_backtests import FINISH, MAIL, only, report, start, write
from tests.support.agents import agent_does, buyer_says, writes
from tests.support.client import BUYER
from tests.support.runs import add_agent, agents_in, settled
from tests.support.things import SAID, Things


@pytest.fixture
async def deal(app, team):
    return await Things(app, team.actor, team.actor).active_deal()


@pytest.fixture
def agent(app, team, deal):
    async def does(action, slug="crm-updater"):
        turn, [result] = await agent_does(app, team.workspace_id, deal, slug, action)
        return turn.run_id, result

    return does


async def proposal_on(team, deal):
    [proposal] = (await team.deal(deal, "proposals { id }"))["proposals"]
    return proposal["id"]


@pytest.mark.parametrize(("key", "value"), [("amount", 7), ("stage", "closed_won")])
async def test_an_undone_value_or_proposal_takes_new_evidence(app, team, deal, agent, key, value):
    run, _ = await agent(writes(key, value, SAID))
    await team.do("undoRun", id=run)
    await buyer_says(app, team.actor, deal, "It is settled now.")

    assert "rejected" in (await agent(writes(key, value, SAID)))[1].text
    assert not (await agent(writes(key, value, "It is settled now")))[1].refused


async def test_undoing_a_signal_leaves_the_value_open_to_another(team, agent):
    async def rates(signal):
        return await agent(writes("risks", "No budget yet", SAID, signal=signal), "strategist")

    await rates(Signal.YELLOW)
    await team.do("undoRun", id=(await rates(Signal.GREEN))[0])
    assert [(await rates(signal))[1].refused for signal in (Signal.GREEN, Signal.RED)] == [True, False]


async def test_a_rejected_value_is_not_written_once_the_pin_is_gone(team, deal, agent):
    await team.do("pinField", dealId=deal, key="amount")
    await agent(writes("amount", 7, SAID))
    await team.do("rejectProposal", id=await proposal_on(team, deal))
    await team.do("unpinField", dealId=deal, key="amount")

    assert [(await agent(writes("amount", amount, SAID)))[1].refused for amount in (7, 8)] == [True, False]


@pytest.mark.parametrize("way", ["person", "sync", "import", "archive"])
async def test_a_proposal_goes_once_it_is_met_or_its_field_archived(team, deal, agent, way):
    await team.do("pinField", dealId=deal, key="amount")
    await agent(writes("amount", 7, SAID))
    await team.do("unpinField", dealId=deal, key="amount")
    proposal = await proposal_on(team, deal)

    if way == "person":
        await team.do("setFieldValue", dealId=deal, key="amount", value=7)
    elif way == "sync":
        await team.do("syncFields", dealId=deal, values=[{"key": "amount", "value": 7}])
    elif way == "import":
        content = b64encode(f"ID,Amount\n{deal},7\n".encode()).decode()
        await team.do("importFile", filename="deals.csv", contentBase64=content)
    else:
        await team.do("archiveField", playbookId=(await team.playbook())["id"], fieldKey="amount")

    assert (await team.deal(deal, "proposals { id }"))["proposals"] == []
    found = await team.query("query ($id: ID!) { node(id: $id) { ... on Proposal { status } } }", id=proposal)
    assert found["node"]["status"] == ("WITHDRAWN" if way == "archive" else "REPLACED")


async def test_old_mail_does_not_overwrite_an_accepted_value(team, deal, agent):
    await team.do("pinField", dealId=deal, key="amount")
    await agent(writes("amount", 7, SAID))
    await team.do("acceptProposal", id=await proposal_on(team, deal))
    await team.ingest(deal, "We can spend $5.", kind="CALENDAR", occurredAt="2020-01-01T00:00:00Z")

    assert "Old mail" in (await agent(writes("amount", 5, "We can spend $5")))[1].text
    assert not (await agent(writes("amount", 7, SAID, signal=Signal.GREEN)))[1].refused


async def test_correcting_a_side_does_not_stand_in_the_way_of_an_undo(team, deal, agent):
    run, _ = await agent(writes("meddpicc_champion", "Dana", SAID, signal=Signal.GREEN), "strategist")
    [event] = (await team.deal(deal, "events { nodes { id } }"))["events"]["nodes"]
    await team.do("correctSide", eventId=event["id"], email=BUYER["email"], side="SELLER")
    assert (await team.fields(deal))["meddpicc_champion"]["signal"] == "YELLOW"

    assert await team.do("undoRun", "skipped { name }", id=run) == {"skipped": []}
    assert (await team.fields(deal))["meddpicc_champion"]["value"] is None


async def test_an_undo_is_exported_as_a_rejection(app, team, deal, agent):
    await agent(writes("amount", 1, SAID))
    await team.do("undoRun", id=(await agent(writes("amount", 2, SAID)))[0])
    async with app.store.read(team.workspace_id) as reader:
        [playbook], log = reader.config.playbooks.values(), await reader.changes.find(deal_id=deal)
        [labelled] = corrected_deals("Deal", await timeline_of(reader, deal), log, playbook.fields)

    assert labelled.labels == {"amount": Label(rejected={"amount": "2.00", "currency": "USD"})}


async def test_a_backtest_takes_an_undo_as_a_rejection(claude_team, model):
    team, deal = claude_team, await claude_team.new_deal()
    model.script = only("crm-updater", write("amount", 9000, "The pilot is $9,000"))
    await team.do("undoRun", id=(await team.ingest_and_watch(deal, MAIL))[0]["runId"])
    model.script = only("crm-updater", write("amount", 90000, "a budget of $90,000"))

    [replay] = (await report(team, await start(team)))["replays"]["nodes"]
    [amount] = replay["fields"]
    assert amount["verdict"] == {"kind": "REJECTED"}
    assert (amount["recorded"]["agrees"], amount["draft"]["agrees"]) == (False, True)


@pytest.mark.parametrize(
    ("mutation", "input"), [("deleteAgent", {}), ("updateSubagentHeader", {"enabled": False})]
)
async def test_an_agent_that_is_stopped_in_mid_run_writes_nothing_more(claude_team, model, mutation, input):
    team, gate = claude_team, model.gate()

    async def script(request):
        if request.agent != "rogue":
            return [FINISH]
        await gate.wait()
        task = call("create_task", description="Send the deck", status="todo")
        return [call("write_document", name="overview", content="Late"), task, FINISH]

    model.script = script
    rogue, deal = await add_agent(team, "rogue", 'type="note"'), await team.new_deal()
    await team.ingest(deal, kind="NOTE")
    await gate.reached()
    await team.do(mutation, agentId=rogue, **input)
    gate.open()

    [run] = await settled(team)
    assert agents_in(run)[-2:] == [("rogue", "CANCELLED"), ("next-steps", "SUCCEEDED")]
    left = await team.deal(deal, "documents { path } tasks { totalCount }")
    assert left == {"documents": [], "tasks": {"totalCount": 0}}
