"""Each kind of trigger, from its timer or change to the agent's document, through a real worker."""

from datetime import UTC, datetime, timedelta

import pytest

from domain.runs.cron import CronTimer
from domain.services.playbooks.documents import write_document
from domain.services.ports.store import WORKSPACE
from domain.services.runs.cron import set_cron_timer
from tests.model_server import call
from tests.support.client import BUYER, eventually
from tests.support.processes import POSTGRES, Server
from tests.support.runs import add_agent, agents_in, runs_of, settled, stored

FINISH = call("finish", summary="Done")


def from_now(**span):
    return (datetime.now(UTC) + timedelta(**span)).isoformat()


def writing(name):
    return lambda request: [call("write_document", name=name, content=f"By {request.agent}"), FINISH]


async def paths_on(team, deal):
    return [document["path"] for document in (await team.deal(deal, "documents { path }"))["documents"]]


async def invite(team, deal, id, subject="Demo", **meeting):
    details = {"passages": [], "participants": [BUYER], "subject": subject, "externalId": id}
    return await team.ingest(deal, kind="CALENDAR", meeting=meeting, **details)


async def cron_timers_become(app, team, wanted):
    async def check():
        timers = await stored(app, team, CronTimer)
        return {(timer.schedule, timer.timezone) for timer in timers} == wanted and timers

    return await eventually(check)


async def make_overdue(app, team, timers):
    async with app.store.system_write(team.workspace_id, WORKSPACE) as tx:  # as after three years of downtime
        tx.delete(*timers)
        for timer in timers:
            set_cron_timer(tx, *timer.key, tx.now - timedelta(days=1_100))


async def test_cron_follows_edits_and_catches_up_once_for_each_open_deal_and_seller(
    claude_team, claude_app, model
):
    team, app, model.script = claude_team, claude_app, writing("agenda")
    seller, idle = await team.new_user("MEMBER"), await team.new_user("MEMBER")
    deals = [await seller.new_deal(), await seller.new_deal()]
    await idle.new_deal(values=[{"key": "stage", "value": "closed_won"}])
    await team.new_deal(values=[{"key": "stage", "value": "negotiation"}])
    await add_agent(team, "weekly")
    playbook = await team.playbook('id document(path: "PLAYBOOK.md") { content revision }')
    gated = 'type="cron" schedule="0 9 1 1 *" if-field="stage" not-in="negotiation"'
    text = f'{playbook["document"]["content"]}<trigger {gated}><ref id="weekly"/></trigger>'
    # Edited by this process, not by the server's.
    await write_document(
        app.ports, team.actor, playbook["id"], "PLAYBOOK.md", text, playbook["document"]["revision"]
    )
    await team.do("updateWorkspace", timezone="Asia/Tokyo")
    wanted = {("0 7 * * 1-5", "Asia/Tokyo"), ("0 9 1 1 *", "Asia/Tokyo")}
    timers = await cron_timers_become(app, team, wanted)

    await make_overdue(app, team, timers)
    runs = await settled(team, 4)

    assert sorted(run["deal"]["id"] for run in runs if run["deal"]) == deals
    assert sorted(run["user"]["id"] for run in runs if run["user"]) == [team.user_id, seller.user_id]
    assert sorted(request.agent for request in model.requests) == ["daily-agenda"] * 2 + ["weekly"] * 2
    assert {(run["status"], run["background"], run["causes"][0]["kind"]) for run in runs} == {
        ("SUCCEEDED", True, "CRON")
    }
    assert (await seller.query("{ userDocuments { path } }"))["userDocuments"] == [
        {"path": "agents/daily-agenda/agenda.md"}
    ]
    assert all(timer.due_at > datetime.now(UTC) for timer in await cron_timers_become(app, team, wanted))


async def test_a_meeting_is_prepared_for_once_and_only_when_it_really_takes_place(claude_team, model):
    team, model.script = claude_team, writing("brief")
    off, put_off, brought_on = [await team.new_deal() for _ in range(3)]
    await invite(team, brought_on, "c", startsAt=from_now(days=3))
    soon = from_now(minutes=30, seconds=1.5)
    changes = [
        (off, {"startsAt": soon}),
        (off, {"startsAt": soon, "cancelled": True}),
        (put_off, {"startsAt": soon}),
        (put_off, {"startsAt": from_now(days=1)}),
        (brought_on, {"startsAt": soon}),
    ]
    details = {"kind": "CALENDAR", "passages": [], "participants": [BUYER], "subject": "Pricing review"}
    for together in (changes[:2], changes[2:4], changes[4:]):
        events = [
            details | {"dealId": deal, "externalId": "c", "meeting": meeting} for deal, meeting in together
        ]
        await team.do("ingestEvents", events=events)
    [run] = await settled(team)

    assert (run["deal"]["id"], agents_in(run)) == (brought_on, [("meeting-prep", "SUCCEEDED")])
    situation = model.requests[0].text.partition("<situation>")[2].partition("</situation>")[0]
    assert "Pricing review" in situation and BUYER["name"] in situation
    assert await paths_on(team, brought_on) == ["agents/meeting-prep/brief.md"]
    listed = await team.query("{ meetings { nodes { deal { id } } } }")
    assert [one["deal"]["id"] for one in listed["meetings"]["nodes"]] == [brought_on, put_off]

    # A longer lead, added later, applies to meetings that are booked already.
    await add_agent(team, "day-before", 'type="before-meeting" minutes="1500"')
    later = (await settled(team, 3))[1:]
    assert sorted(run["deal"]["id"] for run in later) == [put_off, brought_on]
    assert [agents_in(run) for run in later] == [[("day-before", "SUCCEEDED")]] * 2


async def test_a_meetings_times_are_checked(team):
    deal, start = await team.new_deal(), from_now(days=1)
    for kind, meeting in [
        ("EMAIL", {"startsAt": start}),
        ("CALENDAR", {"startsAt": "2027-01-31T09:00:00"}),
        ("CALENDAR", {"startsAt": start, "endsAt": from_now(hours=1)}),
        ("CALENDAR", {"startsAt": "9999-12-31T00:00:00Z"}),
    ]:
        error = await team.refused("ingestEvent", dealId=deal, kind=kind, passages=[], meeting=meeting)
        assert (error["code"], error["field"][1]) == ("INVALID", "meeting")


async def test_a_field_change_fires_for_a_new_matching_value_but_not_for_an_import(claude_team, model):
    team = claude_team
    await add_agent(team, "pricing-check", 'type="field-change" field="stage" to="negotiation"')
    await team.new_deal(values=[{"key": "stage", "value": "negotiation"}])
    deal = await team.new_deal()
    for stage in ("proposal", "negotiation"):
        await team.do("setFieldValue", dealId=deal, key="stage", value=stage)
    await settled(team)
    await team.do("setFieldValue", dealId=deal, key="stage", value="negotiation")

    [run] = await runs_of(team)
    assert (run["deal"]["id"], agents_in(run)) == (deal, [("pricing-check", "SUCCEEDED")])
    assert "stage changed from 'proposal' to 'negotiation'" in model.requests[0].text


async def test_a_chain_of_field_changes_stops_at_depth_three(claude_team, model):
    team = claude_team
    trigger = '<trigger type="field-change" field="status_summary"><ref id="next-steps"/></trigger>'
    await team.write_document("PLAYBOOK.md", lambda text: text + trigger)
    model.script = lambda request: [
        call("update_fields", updates=[{"key": "status_summary", "value": f"Take {len(model.requests)}"}]),
        FINISH,
    ]
    deal = await team.new_deal()
    await team.do("setFieldValue", dealId=deal, key="status_summary", value="Start", pin=False)
    runs = await settled(team, 4)

    assert [(run["causes"][0]["depth"], run["status"]) for run in runs] == [
        (1, "SUCCEEDED"),
        (2, "SUCCEEDED"),
        (3, "SUCCEEDED"),
        (4, "SKIPPED"),
    ]
    assert "stops at depth 3" in runs[-1]["note"]
    assert len(model.requests) == 3


async def test_a_scheduled_task_is_drafted_when_due_and_a_clash_is_refused(claude_team, model):
    team, model.script = claude_team, writing("nudge")
    deal, drafter = await team.new_deal(), await team.agent_id("drafter")

    async def task(description):
        return (await team.do("createTask", "task { id }", dealId=deal, description=description))["task"][
            "id"
        ]

    nudge, closed, clash = (
        await task("Nudge Dana about the pilot"),
        await task("Thank Lee"),
        await task("Ask"),
    )
    far = datetime.now(UTC).replace(hour=1) + timedelta(days=9)
    await team.do("scheduleTask", id=closed, at=far.isoformat(), channel="SLACK", agentId=drafter)
    same_day = {"id": clash, "at": (far + timedelta(hours=9)).isoformat(), "agentId": drafter}
    assert (await team.refused("scheduleTask", channel="SLACK", **same_day))["code"] == "CONFLICT"
    await team.do("scheduleTask", channel="EMAIL", **same_day)
    await team.do("completeTask", id=closed)
    assert (await team.refused("scheduleTask", **same_day | {"id": closed, "channel": "SLACK"}))[
        "code"
    ] == "CONFLICT"
    await team.do("scheduleTask", id=nudge, at=from_now(seconds=0.5), channel="EMAIL", agentId=drafter)
    [run] = await settled(team)

    assert (run["causes"][0]["kind"], agents_in(run)) == ("SCHEDULED_TASK", [("drafter", "SUCCEEDED")])
    assert "is due: 'Nudge Dana about the pilot'" in model.requests[0].text
    assert await paths_on(team, deal) == ["agents/drafter/nudge.md"]
    tasks = (await team.deal(deal, "tasks { nodes { id schedule { runId } } }"))["tasks"]["nodes"]
    assert {t["id"]: t["schedule"]["runId"] for t in tasks} == {nudge: run["id"], clash: None}


async def test_the_drafter_follows_mail_and_calls_but_not_notes(claude_team, model):
    model.script = lambda request: writing("draft")(request) if request.agent == "drafter" else [FINISH]
    for kind, paths in [("NOTE", []), ("MEETING", ["agents/drafter/draft.md"])]:
        deal = await claude_team.new_deal()
        await claude_team.ingest_and_watch(deal, kind=kind)
        assert await paths_on(claude_team, deal) == paths
    [request] = [request for request in model.requests if request.agent == "drafter"]
    assert '<document path="resources/email-style.md">' in request.text
    assert "<writable_fields>None.<" in request.text


@pytest.mark.skipif(not POSTGRES, reason="SQLite takes one worker")
async def test_two_workers_fire_a_cron_trigger_once(team, app, server, tmp_path):
    deals = [await team.new_deal() for _ in range(6)]
    await add_agent(team, "weekly", 'type="cron" schedule="0 9 1 1 *"')
    timers = await cron_timers_become(app, team, {("0 7 * * 1-5", "UTC"), ("0 9 1 1 *", "UTC")})
    with Server(server.env, tmp_path):
        await make_overdue(app, team, timers)
        runs = await settled(team, 7)

    assert sorted((run["deal"] or run["user"])["id"] for run in runs) == [*deals, team.user_id]
    assert {len(run["agentRuns"]) for run in runs} == {1}
