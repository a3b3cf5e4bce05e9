"""What people do to a deal: edit it, overrule its agents, undo their runs, and delete it."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from domain.agents.actions import CreateTask, UpdateContact, UpdateTask, WriteDocument
from domain.playbooks.fields import Signal
from persistence.engine.mapping import metadata
from tests.model_server import call
from tests.support.agents import agent_does, buyer_says, writes
from tests.support.client import eventually
from tests.support.things import SAID, Things

UNDO = "reverted { kind name } skipped { kind name reason }"


@pytest.fixture
def things(app, team):
    return Things(app, team.actor, team.actor)


@pytest.fixture
async def deal(things):
    """With one event, in which the buyer says SAID."""
    return await things.active_deal()


@pytest.fixture
def agent(app, team, deal):
    async def does(*actions, slug="crm-updater"):
        turn, results = await agent_does(app, team.workspace_id, deal, slug, *actions)
        assert not any(result.refused for result in results), results
        return turn.run_id

    return does


async def test_a_deal_changes_hands_and_keeps_its_external_id_unique(team):
    member = await team.new_user("MEMBER")
    deal, _ = await member.new_deal(externalId="1"), await team.new_deal(externalId="2")
    assert (await member.refused("updateDeal", dealId=deal, externalId=" 2 "))["code"] == "CONFLICT"
    changed = await team.do(
        "updateDeal", "deal { name externalId seller { id } }", dealId=deal, sellerId=None
    )
    assert changed["deal"] == {"name": "Buyer Inc", "externalId": "1", "seller": None}
    assert await member.deal(deal, "id") is None
    viewer = await team.new_user("VIEWER")
    assert (await team.refused("updateDeal", dealId=deal, sellerId=viewer.user_id))["code"] == "INVALID"


async def test_contacts_are_added_corrected_and_removed(team, deal):
    async def contacts(mutation, **input):
        saved = await team.do(mutation, "deal { contacts { name email title } }", dealId=deal, **input)
        return [tuple(contact.values()) for contact in saved["deal"]["contacts"]]

    dana, lee = ("Dana Ruiz", "dana@buyer.example", "COO"), {"name": "Lee Park", "email": "lee@buyer.example"}
    assert await contacts("saveContact", contact={"email": "DANA@buyer.example", "title": "COO"}) == [dana]
    assert await contacts("saveContact", contact={"name": "Le Park"}) == [dana, ("Le Park", None, None)]
    assert await contacts("saveContact", contact=lee, replaces={"name": "Le Park"}) == [
        dana,
        (*lee.values(), None),
    ]
    twice = await team.refused("saveContact", dealId=deal, contact={"email": dana[1]}, replaces=lee)
    assert twice["code"] == "CONFLICT"
    assert await contacts("removeContact", contact={"name": "Lee Park"}) == [dana]
    assert (await team.refused("removeContact", dealId=deal, contact=lee))["code"] == "NOT_FOUND"


async def test_deleting_a_deal_mid_run_leaves_nothing_of_it(claude_team, claude_app, model):
    team, gate = claude_team, model.gate()

    async def script(request):
        if request.agent == "strategist":
            await gate.wait()
        return [call("write_document", name="overview", content="Zebra"), call("finish", summary="Zebra")]

    model.script = script
    deal = await team.new_deal("Zebra Inc", values=[{"key": "risks", "value": "Zebra"}])
    await team.do("createTask", dealId=deal, description="Zebra")
    await team.ingest(deal, "Zebra crossing ahead.")
    await gate.reached()
    await team.ingest(deal, "Zebra again.")
    log_before = team.server.log.read_text()
    assert await team.do("deleteDeal", "deletedId", dealId=deal) == {"deletedId": deal}
    gate.open()

    async def jobs_ended():
        jobs = claude_app.store.jobs.client
        return not await jobs.list_workflows_async(queue_name="runs", status=["PENDING", "ENQUEUED"])

    await eventually(jobs_ended)
    assert [request.agent for request in model.requests] == ["crm-updater", "strategist"]
    assert team.server.log.read_text() == log_before
    for table in metadata.tables.values():
        rows = await claude_app.store.database.rows(sa.select(table))
        assert "zebra" not in repr(rows).lower(), table.name


async def test_a_pin_keeps_the_evidence_and_turns_writes_into_proposals(team, deal, agent):
    await agent(writes("amount", 90000, SAID))
    pinned = await team.do("pinField", "field { pinned evidence { quote } }", dealId=deal, key="amount")
    assert pinned["field"] == {"pinned": True, "evidence": [{"quote": SAID}]}
    await agent(writes("amount", 80000, SAID))
    listed = await team.query("{ proposals { nodes { text deal { id } field { text proposal { text } } } } }")
    assert listed["proposals"]["nodes"] == [
        {
            "text": "USD 80,000",
            "deal": {"id": deal},
            "field": {"text": "USD 90,000", "proposal": {"text": "USD 80,000"}},
        }
    ]
    await team.do("unpinField", dealId=deal, key="amount")
    await agent(writes("amount", 70000, SAID))
    assert await team.deal(deal, 'fields(keys: ["amount"]) { text } proposals { id }') == {
        "fields": [{"text": "USD 70,000"}],
        "proposals": [],
    }


async def test_fields_as_of_a_time(team, deal):
    times = []
    for value in ("First", "Second", None):
        set = await team.do("setFieldValue", "field { updatedAt }", dealId=deal, key="risks", value=value)
        times.append(set["field"]["updatedAt"])
    as_of = " ".join(
        f'at{index}: fieldsAsOf(at: "{at}", keys: ["risks"]) {{ value }}'
        for index, at in enumerate(["2020-01-01T00:00:00+02:00", *times])
    )
    seen = await team.deal(deal, as_of)
    assert list(seen.values()) == [[], [{"value": "First"}], [{"value": "Second"}], [{"value": None}]]


async def test_the_overview_follows_the_layout_and_marks_old_evidence_stale(app, team, deal, agent):
    old = "Closing the books takes twelve days"
    await buyer_says(app, team.actor, deal, old, occurred_at=datetime.now(UTC) - timedelta(days=400))
    await agent(
        writes("meddpicc_identify_pain", "A slow close", old, signal=Signal.GREEN),
        writes("meddpicc_metrics", "Budget", SAID),
        WriteDocument("overview", "Why"),
        slug="strategist",
    )
    section = {"title": "Fit", "fields": ["meddpicc_identify_pain", "meddpicc_metrics", "the_play"]}
    playbook = await team.playbook("id fields { key }")
    await team.do("saveOverviewLayout", playbookId=playbook["id"], topRow=[None, "stage"], sections=[section])
    field = "stale definition { owner { slug } } linkedDocument { path } assessment { content }"
    seen = await team.deal(
        deal, f"overview {{ topRow {{ value }} sections {{ fields {{ {field} }} }} otherFields {{ key }} }}"
    )

    assert seen["overview"]["topRow"][:2] == [None, {"value": "discovery"}]
    assert len(seen["overview"]["otherFields"]) == len(playbook["fields"]) - 4
    pain, metrics, play = seen["overview"]["sections"][0]["fields"]
    assert (pain["stale"], metrics["stale"]) == (True, False)
    assert play == {
        "stale": False,
        "definition": {"owner": {"slug": "strategist"}},
        "linkedDocument": {"path": "resources/the-play.md"},
        "assessment": {"content": "Why"},
    }


async def test_undo_reverts_as_new_history_and_skips_what_has_changed(app, team, deal, agent):
    await buyer_says(app, team.actor, deal, "Lee Park signs for us.")
    await agent(writes("amount", 1, SAID), WriteDocument("overview", "Before"))
    run = await agent(
        writes("amount", 2, SAID),
        writes("amount", 3, SAID),
        writes("close_date", "2027-06-30", SAID),
        writes("stage", "closed_won", SAID),
        WriteDocument("overview", "After"),
        WriteDocument("draft", "Dear Dana"),
        CreateTask("Send the recap"),
        CreateTask("Meet the CFO", "recommended", "Nobody has."),
        UpdateContact("Lee Park"),
    )
    await team.do("setFieldValue", dealId=deal, key="close_date", value="2027-07-31")
    undone = await team.do("undoRun", UNDO, id=run)

    assert undone["skipped"] == [
        {"kind": "FIELD", "name": "close_date", "reason": "It has changed since the run."}
    ]
    kinds = ["FIELD", "PROPOSAL", "DOCUMENT", "DOCUMENT", "TASK", "RECOMMENDATION", "CONTACTS"]
    assert [item["kind"] for item in undone["reverted"]] == kinds
    fields = await team.fields(deal, "text pinned evidence { quote } history { nodes { text by { kind } } }")
    assert (fields["amount"]["evidence"], fields["amount"]["pinned"]) == ([{"quote": SAID}], False)
    assert [(entry["text"], entry["by"]["kind"]) for entry in fields["amount"]["history"]["nodes"]] == [
        ("USD 1", "USER"),
        *((f"USD {amount}", "AGENT") for amount in (3, 2, 1)),
    ]
    assert fields["close_date"]["text"] == "2027-07-31"
    rest = """proposals { id } recommendations { id } tasks { totalCount } contacts { name }
      documents { content revision }"""
    assert await team.deal(deal, rest) == {
        "proposals": [],
        "recommendations": [],
        "tasks": {"totalCount": 0},
        "contacts": [{"name": "Dana Ruiz"}],
        "documents": [{"content": "Before", "revision": 3}],
    }
    assert (await team.do("undoRun", UNDO, id=run))["reverted"] == []
    # Undone is not dismissed.
    await buyer_says(app, team.actor, deal, "Our CFO would like to meet.")
    await agent(CreateTask("Meet the CFO", "recommended", "Nobody has."))


async def test_runs_are_undone_newest_first_and_what_they_closed_opens_again(team, things, deal, agent):
    task = await things.task()
    first = await agent(writes("amount", 1, SAID), writes("stage", "closed_won", SAID))
    second = await agent(
        writes("amount", 2, SAID), writes("stage", "closed_lost", SAID), UpdateTask(task, "Sent", "done")
    )

    assert (await team.do("undoRun", UNDO, id=second))["skipped"] == []
    assert await team.deal(deal, "proposals { value } tasks { totalCount }") == {
        "proposals": [{"value": "closed_won"}],
        "tasks": {"totalCount": 1},
    }
    assert (await team.do("undoRun", UNDO, id=first))["skipped"] == []
    assert (await team.fields(deal))["amount"]["value"] is None


async def test_undo_leaves_what_a_person_has_pinned_or_accepted(team, deal, agent):
    run = await agent(writes("amount", 1, SAID), writes("stage", "closed_won", SAID))
    await team.do("pinField", dealId=deal, key="amount")
    await team.do("acceptProposal", id=(await team.deal(deal, "proposals { id }"))["proposals"][0]["id"])
    undone = await team.do("undoRun", f"{UNDO} deal {{ closed }}", id=run)
    assert (undone["reverted"], len(undone["skipped"]), undone["deal"]["closed"]) == ([], 2, True)


async def test_a_tasks_life(team, deal):
    async def step(mutation, **input):
        return tuple(
            (await team.do(mutation, "task { status description dueDate }", **input))["task"].values()
        )

    id = (await team.do("createTask", "task { id }", dealId=deal, description="Call", dueDate="2027-02-01"))[
        "task"
    ]["id"]
    assert await step("updateTask", id=id, description=" Write ") == ("TODO", "Write", "2027-02-01")
    assert await step("updateTask", id=id, dueDate=None) == ("TODO", "Write", None)
    assert (await step("completeTask", id=id))[0] == "DONE"
    assert (await team.refused("completeTask", id=id))["code"] == "CONFLICT"
    assert (await step("deleteTask", id=id))[0] == "DELETED"
    assert (await step("reopenTask", id=id))[0] == "TODO"
    assert (await team.refused("updateTask", id=id, description=" "))["code"] == "INVALID"


async def test_a_recommendation_cannot_be_handled_as_a_task(team, things):
    id = (await things.recommendation()).replace("recommendation_", "task_")
    for mutation in ("updateTask", "completeTask", "deleteTask", "reopenTask"):
        assert (await team.refused(mutation, id=id))["code"] == "NOT_FOUND"
    assert await team.query(f'{{ node(id: "{id}") {{ id }} }}') == {"node": None}


@pytest.mark.parametrize(
    ("mutation", "thing"), [("acceptRecommendation", "recommendation"), ("acceptProposal", "proposal")]
)
async def test_of_twenty_accepts_at_once_one_wins(team, things, mutation, thing):
    id = await things.get(thing)
    answers = await asyncio.gather(*(team.mutate(mutation, id=id) for _ in range(20)))
    assert (
        sorted([e["code"] for e in answer["userErrors"]] for answer in answers) == [[]] + [["CONFLICT"]] * 19
    )
    seen = await team.deal(
        await things.get("deal"), 'tasks { totalCount } fields(keys: ["amount"]) { history { totalCount } }'
    )
    assert seen["tasks"]["totalCount"] + seen["fields"][0]["history"]["totalCount"] == 1
