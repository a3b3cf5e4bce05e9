"""Starting, reading, cancelling and retrying runs, and what a model's faults do to one."""

import asyncio
from dataclasses import replace

from app.agents.dry_run import dry_run_agent
from app.engines.anthropic.engine import AnthropicEngine
from domain.agents.briefing import Briefing
from domain.runs.event_batches import EventBatch
from domain.runs.runs import RunStatus
from domain.services.deals.contexts import deal_at
from tests.model_server import Drop, HttpError, Stall, call
from tests.support.client import eventually, of_kind
from tests.support.engines import engine_settings
from tests.support.runs import agents_in, runs_of, settled

FINISH = call("finish", summary="Done")
AGENTS = ["crm-updater", "strategist", "next-steps", "drafter"]
NOTE = call("write_document", name="overview", content="# Assessment")
ESTIMATE = """query ($filter: DealFilter!, $agentIds: [ID!]) {
  runEstimate(filter: $filter, agentIds: $agentIds) { deals agentRuns cost { modelCalls costUsd } } }"""


def asked(model):
    return [request.agent for request in model.requests]


def held(gate, holds=lambda request: True):
    async def script(request):
        if holds(request):
            await gate.wait()
        return [FINISH]

    return script


async def test_a_run_shows_its_causes_updates_requests_calls_and_cost(claude_team, model):
    team, deal = claude_team, await claude_team.new_deal()
    bad = call("update_fields", updates=[{"key": "amount", "value": 5}])
    model.script = lambda request: [FINISH] if request.turn else [NOTE, bad, FINISH]
    started = await team.do(
        "runAgents", "cursor run { id }", dealId=deal, agentIds=[await team.agent_id("strategist")]
    )
    watched = await team.updates(deal, started["cursor"])
    selection = """costUsd tokens { output } causes { kind } updates { nodes { kind cursor } } agentRuns {
      seconds request { system brief } turns { number costUsd toolCalls { name input result refused } } }"""
    [run] = await runs_of(team, selection, first=2)

    [agent] = run["agentRuns"]
    assert run["causes"] == [{"kind": "MANUAL"}]
    assert run["updates"]["nodes"] == [{"kind": u["kind"], "cursor": u["cursor"]} for u in watched]
    assert all(text in model.requests[0].text for text in agent["request"].values())
    assert "A person asked for this run" in agent["request"]["brief"]
    wrote, refused, _ = agent["turns"][0]["toolCalls"]
    assert (wrote["name"], wrote["input"]["content"], wrote["refused"]) == (
        "write_document",
        "# Assessment",
        False,
    )
    assert (refused["result"], True) == model.requests[1].results[1] and refused["refused"]
    assert run["tokens"]["output"] == model.usage.output_tokens
    assert run["costUsd"] == sum(turn["costUsd"] for turn in agent["turns"]) > 0
    assert agent["seconds"] is not None


async def test_a_filter_is_estimated_then_run_and_its_runs_are_listed(claude_team, model):
    team, seller = claude_team, await claude_team.new_user("MEMBER")
    own = [await seller.new_deal("North A"), await seller.new_deal("North B")]
    closed = await seller.new_deal("North C", values=[{"key": "stage", "value": "closed_lost"}])
    others, _ = await team.new_deal("North D"), await seller.new_deal("South")
    north = {"search": "north"}

    estimate = (await seller.query(ESTIMATE, filter=north))["runEstimate"]
    assert (estimate["deals"], estimate["agentRuns"], estimate["cost"]["modelCalls"]) == (2, 8, 8)
    cost = estimate["cost"]["costUsd"]
    refusal = await seller.refused("runAgentsOnDeals", filter=north, maxCostUsd=cost / 2)
    assert (refusal["code"], await runs_of(team)) == ("LIMIT_EXCEEDED", [])
    await seller.do("runAgentsOnDeals", filter=north, maxCostUsd=cost)
    runs = await settled(team, 2)
    assert [(run["deal"]["id"], run["background"]) for run in runs] == [(id, True) for id in own]
    assert sorted(asked(model)) == sorted(AGENTS[:3] * 2)  # no message is owed

    prep = await team.agent_id("meeting-prep")
    assert (await team.refused("runAgents", dealId=closed))["code"] == "CONFLICT"
    await team.do("runAgents", dealId=others, agentIds=[prep])
    await settled(team, 3)
    for client, filter, deals in [
        (seller, {}, own),
        (team, {"agentId": prep}, [others]),
        (team, {"deals": {"sellerId": seller.user_id}, "statuses": ["SUCCEEDED"]}, own),
        (team, {"dealId": own[1]}, own[1:]),
        (team, {"statuses": ["FAILED"]}, []),
        (team, {"before": "2020-01-01T00:00:00Z"}, []),
    ]:
        assert [run["deal"]["id"] for run in await runs_of(client, **filter)] == deals
    page = """query ($after: String) { runs(first: 2, after: $after) {
      totalCount nodes { deal { id } } pageInfo { endCursor } } }"""
    first = (await team.query(page))["runs"]
    rest = (await team.query(page, after=first["pageInfo"]["endCursor"]))["runs"]
    assert (first["totalCount"], rest["nodes"]) == (3, [{"deal": {"id": own[0]}}])


async def test_cancelling_drops_the_call_and_retrying_runs_the_rest(claude_team, model):
    team, deal = claude_team, await claude_team.new_deal()
    model.script = lambda request: Stall([NOTE, FINISH]) if request.agent == "strategist" else [FINISH]
    run_id = (await team.ingest(deal))["event"]["run"]["id"]

    async def stalled():
        return "strategist" in asked(model)

    await eventually(stalled)
    await team.do("cancelRun", id=run_id)
    assert (await team.refused("cancelRun", id=run_id))["code"] == "CONFLICT"
    model.script = lambda request: [FINISH]
    await team.do("retryRun", id=run_id)  # it can start only once the stalled call has been dropped
    cancelled, retried = await settled(team, 2, "id agentRuns { agentName status newEvents }")

    assert agents_in(cancelled) == [("crm-updater", "SUCCEEDED"), ("strategist", "CANCELLED")]
    assert agents_in(retried) == [(agent, "SUCCEEDED") for agent in AGENTS[1:]]
    assert {one["newEvents"] for one in retried["agentRuns"]} == {1}
    assert (await team.refused("retryRun", id=retried["id"]))["code"] == "CONFLICT"


async def test_a_reply_that_comes_after_cancelling_writes_nothing(claude_team, model):
    team, deal, gate = claude_team, await claude_team.new_deal(), model.gate()

    async def script(request):
        await gate.wait()
        return [NOTE, FINISH] if request.agent == "crm-updater" else [FINISH]

    model.script = script
    run_id = (await team.ingest(deal))["event"]["run"]["id"]
    await gate.reached()
    await team.do("cancelRun", id=run_id)
    gate.open()
    await team.do("runAgents", dealId=deal, agentIds=[await team.agent_id("drafter")])
    await settled(team, 2)

    assert asked(model) == ["crm-updater", "drafter"]
    assert (await team.deal(deal, "documents { id }"))["documents"] == []


async def test_after_an_outage_the_run_goes_on_by_itself(claude_team, model):
    team, deal = claude_team, await claude_team.new_deal()
    outage = [HttpError(529, retry_after=0.01)] * 3 + [HttpError(529, retry_after=0.2)]
    model.script = lambda request: outage.pop(0) if outage and request.agent == "strategist" else [FINISH]
    updates = await team.ingest_and_watch(deal)

    [why] = of_kind(updates, "RUN_WAITING")
    assert "529" in why
    [run] = await runs_of(team)
    assert (run["status"], run["waits"], run["note"]) == ("SUCCEEDED", 1, None)
    assert agents_in(run) == [(agent, "SUCCEEDED") for agent in AGENTS]
    assert asked(model).count("crm-updater") == 1


async def test_a_person_does_not_sit_out_a_long_wait(claude_team, model):
    team, deal = claude_team, await claude_team.new_deal()
    model.script = lambda request: HttpError(429, retry_after=3600)
    await team.updates(deal, (await team.ingest(deal))["cursor"], until="RUN_WAITING")
    [waiting] = await runs_of(team)
    again = await team.do("retryRun", "cursor", id=waiting["id"])
    await team.updates(deal, again["cursor"], until="RUN_WAITING")
    model.script = lambda request: [FINISH]
    await team.do("runAgents", dealId=deal, agentIds=[await team.agent_id("meeting-prep")])
    [run] = await settled(team)

    assert (run["id"], run["waits"]) == (waiting["id"], 2)
    assert sorted(agents_in(run)) == sorted((agent, "SUCCEEDED") for agent in [*AGENTS, "meeting-prep"])


async def test_a_run_that_must_wait_hands_its_events_to_the_one_behind_it(claude_team, model):
    team, deal, gate = claude_team, await claude_team.new_deal(), model.gate()

    async def script(request):
        if len(model.requests) > 1:
            return [FINISH]
        await gate.wait()
        return HttpError(429, retry_after=3600)

    model.script = script
    await team.ingest(deal)
    await gate.reached()
    await team.ingest(deal, kind="NOTE")
    gate.open()
    first, second = await settled(team, 2)

    assert (first["status"], agents_in(second)) == ("SKIPPED", [(agent, "SUCCEEDED") for agent in AGENTS])
    events = (await team.deal(deal, "events { nodes { run { id } } }"))["events"]["nodes"]
    assert [event["run"]["id"] for event in events] == [second["id"]] * 2


async def test_half_a_reply_writes_nothing_and_an_endless_agent_is_stopped(claude_team, model):
    team, deal = claude_team, await claude_team.new_deal()

    def script(request):
        if len(model.requests) == 1:
            return Drop([NOTE, FINISH])
        return [call("search_timeline", query="more")] if request.agent == "next-steps" else [FINISH]

    model.script = script
    await team.ingest(deal)
    [run] = await settled(team, selection="agentRuns { agentName status error modelCalls }")

    assert [(one["status"], one["modelCalls"]) for one in run["agentRuns"]] == [
        ("SUCCEEDED", 2),
        ("SUCCEEDED", 1),
        ("FAILED", 8),
        ("SUCCEEDED", 1),
    ]
    assert "limit of 8 turns" in run["agentRuns"][2]["error"]
    assert (await team.deal(deal, "documents { id }"))["documents"] == []


async def test_events_that_fail_three_times_are_skipped_visibly(claude_team, model):
    team, deal = claude_team, await claude_team.new_deal()
    model.script = lambda request: HttpError(413) if request.agent == "next-steps" else [FINISH]
    await team.ingest(deal)
    for count in (1, 2):
        await team.do("retryRun", id=(await settled(team, count))[-1]["id"])
    runs = await settled(team, 3, "updates { nodes { kind } } agentRuns { agentName status error }")

    assert [agents_in(run) for run in runs[1:]] == [[("next-steps", "FAILED")]] * 2
    assert "too large" in runs[-1]["agentRuns"][0]["error"]
    assert [{"kind": "EVENTS_SKIPPED"} in run["updates"]["nodes"] for run in runs] == [False, False, True]


async def test_background_runs_do_not_hold_up_live_events(claude_team, model):
    team, gate = claude_team, model.gate()
    model.script = held(
        gate, lambda request: "A person asked" in request.text and "Urgent" not in request.text
    )
    for number in range(20):  # more than a worker's slots, live and background together
        await team.new_deal(f"Bulk {number}")
    agent_ids = [await team.agent_id("meeting-prep")]
    await team.do("runAgentsOnDeals", filter={}, agentIds=agent_ids, maxCostUsd=10)
    await gate.reached(8)
    running = (await runs_of(team, statuses=["RUNNING"]))[0]
    queued = (await runs_of(team, statuses=["QUEUED"]))[0]

    # On a deal whose background run is under way, the event waits for that one run and repeats no call.
    behind = await team.ingest(running["deal"]["id"], "Urgent news", kind="NOTE")
    # A background run that is still queued becomes live, and passes the others.
    joined = await team.ingest(queued["deal"]["id"], "Urgent news", kind="NOTE")
    assert joined["event"]["run"]["id"] == queued["id"]
    assert of_kind(await team.updates(queued["deal"]["id"], joined["cursor"]), "RUN_FINISHED") == [
        "Run succeeded"
    ]
    assert gate.arrived == 8
    assert [r["id"] for r in await runs_of(team, dealId=running["deal"]["id"], statuses=["QUEUED"])] == [
        behind["event"]["run"]["id"]
    ]
    gate.open()

    assert {run["status"] for run in await settled(team, 21)} == {"SUCCEEDED"}
    assert asked(model).count("meeting-prep") == 20


async def test_waiting_for_a_model_slot_is_not_the_agents_time(claude_team, claude_app, model):
    async with claude_app.store.read(claude_team.workspace_id) as reader:
        state, _ = await deal_at(reader, await claude_team.new_deal())
    playbook = reader.config.playbooks[state.deal.playbook_id]
    drafter = playbook.agent_for("drafter")
    briefing = Briefing(
        reader.config.workspace, playbook, drafter, None, state, (), EventBatch(0), reader.now
    )
    limits = replace(claude_app.ports.limits, agent_seconds=1.5)
    engine = AnthropicEngine(engine_settings(model, model_concurrency=1))
    model.script = lambda request: Stall() if len(model.requests) == 1 else [FINISH]
    try:
        stalled, patient = await asyncio.gather(
            dry_run_agent(engine, briefing, limits),
            dry_run_agent(engine, briefing, replace(limits, agent_seconds=1.2)),
        )
    finally:
        await engine.close()

    assert "limit of 1.5 seconds" in stalled.conversation.agent_run.error
    assert patient.conversation.agent_run.status is RunStatus.SUCCEEDED
