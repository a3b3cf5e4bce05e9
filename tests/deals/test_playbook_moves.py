"""Moving a deal to another playbook."""

from datetime import UTC, datetime, timedelta

from domain.agents.actions import WriteDocument
from domain.timeline.events import Meeting
from domain.timeline.meetings import MeetingTimer
from tests.support.agents import agent_does, buyer_says, writes
from tests.support.runs import add_agent, settled, stored
from tests.support.things import Things

VALUES = "{ key before after misfit }"
REPORT = f"""mapped {VALUES} unmapped {VALUES} restored {VALUES} withdrawnProposals unscheduledTasks
  orphanedDocuments newAgents stoppedRuns"""


async def new_playbook(team, template):
    return (await team.do("createPlaybook", "playbook { id }", name=template, template=template))["playbook"][
        "id"
    ]


async def move(team, deal, playbook, **more):
    return await team.do("changeDealPlaybook", REPORT, dealId=deal, playbookId=playbook, **more)


def value(key, before, after=None, misfit=None):
    return {"key": key, "before": before, "after": after, "misfit": misfit}


async def test_values_map_by_key_and_type_and_the_rest_return_with_the_deal(app, team):
    home, away = (await team.playbook())["id"], await new_playbook(team, "bant")
    for playbook, size, tiers, regions in [
        (home, "NUMBER", ["Top Tier"], ["North"]),
        (away, "TEXT", ["top_tier"], ["South"]),
    ]:
        await team.do("createField", playbookId=playbook, key="size", label="Size", type=size)
        for key, options in (("tier", tiers), ("region", regions)):
            await team.do(
                "createField", playbookId=playbook, key=key, label=key, type="SELECT", options=options
            )
    deal = await team.new_deal()
    given = {"amount": 5, "meddpicc_champion": "Dana", "region": "North", "size": 7, "tier": "Top Tier"}
    for key, one in given.items():
        await team.do("setFieldValue", dealId=deal, key=key, value=one)
    before = await team.fields(deal, "value pinned updatedBy { kind }")

    planned = await move(team, deal, away, dryRun=True)
    assert await team.fields(deal, "value pinned updatedBy { kind }") == before
    assert await move(team, deal, away) == planned
    assert planned["mapped"] == [value("amount", "USD 5", "USD 5"), value("tier", "Top Tier", "top_tier")]
    assert planned["unmapped"] == [
        value("meddpicc_champion", "Dana", misfit="NO_FIELD"),
        value("region", "North", misfit="NO_OPTION"),
        value("size", "7", misfit="OTHER_TYPE"),
    ]
    shown = {key: field["text"] for key, field in (await team.fields(deal)).items() if field["text"]}
    assert shown == {"amount": "USD 5", "tier": "top_tier"}
    assert (await team.query("{ pipeline { count signals { label } } }"))["pipeline"]["count"] == 1

    await team.do("setFieldValue", dealId=deal, key="size", value="Large")
    back = await move(team, deal, home)
    assert {one["key"] for one in back["restored"]} == {"meddpicc_champion", "region", "size"}
    assert await team.fields(deal, "value pinned updatedBy { kind }") == before
    assert (await move(team, deal, away))["restored"] == [value("size", None, "Large")]
    assert (await team.refused("changeDealPlaybook", dealId=deal, playbookId=away))["code"] == "CONFLICT"


async def test_proposals_schedules_documents_and_runs_follow_or_are_reported(app, team):
    scout, away = await add_agent(team, "scout"), await new_playbook(team, "bant")
    deal = await team.new_deal()
    await buyer_says(app, team.actor, deal, "We accept $60,000 a year. I am your champion.")
    for slug, key, wanted, quote in [
        ("crm-updater", "amount", 60000, "We accept $60,000"),
        ("strategist", "meddpicc_champion", "Dana", "I am your champion"),
    ]:
        await team.do("pinField", dealId=deal, key=key)
        await agent_does(app, team.workspace_id, deal, slug, writes(key, wanted, quote))
    await agent_does(app, team.workspace_id, deal, "scout", WriteDocument("notes", "Seen."))
    at = (datetime.now(UTC) + timedelta(days=3)).isoformat()
    for channel, agent in (("EMAIL", scout), ("SLACK", await team.agent_id("crm-updater"))):
        task = await team.do("createTask", "task { id }", dealId=deal, description=f"By {channel}")
        await team.do("scheduleTask", id=task["task"]["id"], at=at, channel=channel, agentId=agent)
    things = Things(app, team.actor, team.actor)
    things.made["deal"] = deal
    queued = await things.queued_run()

    report = await move(team, deal, away)
    assert report["withdrawnProposals"] == ["meddpicc_champion: Dana"]
    assert (report["unscheduledTasks"], report["stoppedRuns"]) == (["By EMAIL"], 1)
    assert report["orphanedDocuments"] == ["agents/scout/notes.md"]
    runs = await settled(team, 5, dealId=deal)
    assert [run["status"] for run in runs if run["id"] == queued] == ["CANCELLED"]
    assert ([cause["kind"] for cause in runs[-1]["causes"]], runs[-1]["status"]) == (
        ["EVENT", "CORRECTION"],
        "SUCCEEDED",
    )
    agents = (await app.store.config(team.workspace_id)).playbooks[away].agents
    tasks = (await team.deal(deal, "tasks { nodes { schedule { agentId } } }"))["tasks"]["nodes"]
    assert tasks[0]["schedule"] is None and agents[tasks[1]["schedule"]["agentId"]].slug == "crm-updater"
    [proposal] = (await team.query("{ proposals { nodes { id } } }"))["proposals"]["nodes"]
    await team.do("acceptProposal", id=proposal["id"])


async def test_the_new_agents_fill_their_fields_and_repeat_no_task(team):
    deal = await team.new_deal()
    said = "Our biggest problem is that manual reporting costs us 40 hours a week. I will send the list by Friday."
    await team.ingest_and_watch(deal, said)
    [task] = (await team.deal(deal, "tasks { nodes { id } }"))["tasks"]["nodes"]
    await team.do("completeTask", id=task["id"])

    await move(team, deal, await new_playbook(team, "bant"))
    await settled(team, 2, dealId=deal)
    assert "manual reporting" in (await team.fields(deal))["bant_need"]["text"]
    assert (await team.deal(deal, "tasks { nodes { id } }"))["tasks"]["nodes"] == []


async def test_the_meeting_timer_follows_the_playbook(app, team):
    home, deal = (await team.playbook())["id"], await team.new_deal()
    await buyer_says(app, team.actor, deal, "Demo", meeting=Meeting(datetime.now(UTC) + timedelta(days=2)))
    [before] = await stored(app, team, MeetingTimer)
    await move(team, deal, await new_playbook(team, "blank"))
    assert [timer.minutes for timer in await stored(app, team, MeetingTimer)] == [()] != [before.minutes]
    await move(team, deal, home)
    assert [timer.due_at for timer in await stored(app, team, MeetingTimer)] == [before.due_at]


async def test_a_merge_across_playbooks_sets_aside_what_does_not_map(team):
    home, away = (await team.playbook())["id"], await new_playbook(team, "bant")
    keep = await team.new_deal(playbookId=away)
    other = await team.new_deal(values=[{"key": "meddpicc_champion", "value": "Dana"}])
    merged = await team.do("mergeDeals", "merge { conflicts { kind other } }", keepId=keep, mergeId=other)
    assert merged["merge"]["conflicts"] == [{"kind": "UNMAPPED_VALUE", "other": "Dana"}]
    assert (await move(team, keep, home))["restored"] == [value("meddpicc_champion", None, "Dana")]
