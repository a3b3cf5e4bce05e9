"""An agent says who an unknown speaker is, and what agents are told of people."""

import pytest

from tests.model_server import call
from tests.support.client import BUYER, SELLER, eventually, of_kind

FINISH = call("finish", summary="Done")
INTRO, PAIN = "This is Dana from operations", "we lose two days every week"
TWO = {"name": "Speaker 2"}
TURNS = [
    {"author": SELLER, "text": "Hello, Sam Seller speaking here."},
    {"author": TWO, "text": f"{INTRO}, and {PAIN}."},
    {"author": {"name": "Speaker 3"}, "text": "I only advise them, as Sam knows."},
]
IS_DANA = call("identify_speaker", n=1, speaker="Speaker 2", side="buyer", name="Dana Ruiz", quote=INTRO)
GREEN = call(
    "update_fields",
    updates=[{"key": "meddpicc_identify_pain", "value": "Time", "signal": "green", "quotes": [PAIN]}],
)
EVENT = """id passages { author { name side } } participants { name email }
  setSides { label quote person { name side } setBy { kind } }"""


@pytest.fixture
def admin(claude_team):
    return claude_team


@pytest.fixture
def after_a_call(admin, model):
    """Sends in a call, to which the agents answer with their tool calls. Gives the run's updates."""

    async def answers(deal, calls_by_agent, turns=TURNS, **input):
        model.script = lambda request: [*(calls_by_agent.get(request.agent, []) * (not request.turn)), FINISH]
        return await admin.ingest_and_watch(deal, kind="MEETING", passages=turns, **input)

    return answers


async def events(client, deal):
    return (await client.deal(deal, f"events {{ nodes {{ {EVENT} }} }}"))["events"]["nodes"][::-1]


def authors(event):
    return [tuple(passage["author"].values()) for passage in event["passages"]]


async def pain(client, deal):
    field = (await client.fields(deal))["meddpicc_identify_pain"]
    return field["signal"], [tuple(one["author"].values()) for one in field["evidence"]]


@pytest.mark.parametrize("calls", [[IS_DANA, GREEN], [GREEN, IS_DANA]], ids=["before", "after"])
async def test_it_holds_for_a_write_in_the_same_reply(admin, after_a_call, calls):
    deal = await admin.new_deal()
    updates = await after_a_call(deal, {"strategist": calls})

    assert of_kind(updates, "EVENT_CHANGED") == ["Speaker 2 is Dana Ruiz, on the buyer's side"]
    assert await pain(admin, deal) == ("GREEN", [("Dana Ruiz", "BUYER")])
    [event] = await events(admin, deal)
    dana = {"name": "Dana Ruiz", "side": "BUYER"}
    assert event["setSides"] == [
        {"label": "Speaker 2", "quote": INTRO, "person": dana, "setBy": {"kind": "AGENT"}}
    ]
    assert await admin.deal(deal, "stakeholders { met }") == {"stakeholders": [{"met": True}]}


async def test_the_next_agent_sees_it_and_another_call_keeps_its_own_labels(admin, after_a_call, model):
    deal = await admin.new_deal()
    await after_a_call(deal, {"crm-updater": [IS_DANA], "strategist": [GREEN]})
    brief = next(request.text for request in model.requests if request.agent == "strategist")
    assert f'<p by="Dana Ruiz" side="buyer">{INTRO}' in brief
    assert await pain(admin, deal) == ("GREEN", [("Dana Ruiz", "BUYER")])

    again = call("identify_speaker", n=2, speaker="Speaker 2", side="buyer", quote=INTRO)
    updates = await after_a_call(
        deal, {"strategist": [again]}, [{"author": TWO, "text": "Who else is here?"}]
    )
    await admin.do("saveContact", dealId=deal, contact={"name": "Lee Park"})  # the sides are worked out again
    first, second = await events(admin, deal)
    assert "copied exactly from event 2" in of_kind(updates, "WRITE_REFUSED")[0]
    assert (authors(first)[1], authors(second)) == (("Dana Ruiz", "BUYER"), [("Speaker 2", "UNKNOWN")])


async def test_what_is_known_or_not_shown_is_refused(admin, after_a_call):
    deal = await admin.new_deal()
    await after_a_call(deal, {})
    [event] = await events(admin, deal)
    await admin.do("correctSide", eventId=event["id"], name="Speaker 3", side="UNKNOWN")
    usual = {"n": 1, "speaker": "Speaker 2", "side": "buyer", "quote": INTRO}
    bad = {
        "no event 9": {"n": 9},
        "Nobody called 'Speaker 7'": {"speaker": "Speaker 7"},
        "known already: seller": {"speaker": "Sam Seller"},
        "A person has left": {"speaker": "Speaker 3"},
        "copied exactly": {"quote": "I am the buyer"},
        "does not name Lee Park": {"name": "Lee Park"},
        "Nobody called Dana Invented": {"name": "Dana Invented"},
        "Sam Seller is on the seller's side": {"name": "Sam Seller", "quote": "as Sam knows"},
        "Dana Ruiz is on the buyer's side": {"name": "Dana Ruiz", "side": "partner"},
    }
    calls = [call("identify_speaker", **usual | change) for change in bad.values()]
    updates = await after_a_call(deal, {"strategist": calls}, [{"author": BUYER, "text": "Thanks, all."}])

    refusals = of_kind(updates, "WRITE_REFUSED")
    assert [reason for reason, refusal in zip(bad, refusals, strict=True) if reason not in refusal] == []
    assert authors((await events(admin, deal))[0]) == authors(event)


@pytest.mark.parametrize("attendees", [[], [BUYER]], ids=["unlisted", "listed"])
async def test_an_undo_restores_the_label_and_holds_back_the_signal(admin, after_a_call, attendees):
    deal = await admin.new_deal()
    await after_a_call(deal, {"strategist": [GREEN]}, participants=attendees)
    [before] = await events(admin, deal)
    thanks = [{"author": BUYER, "text": "Thanks, all."}]
    [run] = of_kind(await after_a_call(deal, {"strategist": [IS_DANA]}, thanks), "RUN_FINISHED", "runId")
    assert await pain(admin, deal) == ("GREEN", [("Dana Ruiz", "BUYER")])

    undone = await admin.do("undoRun", "reverted { kind name } skipped { name }", id=run)
    assert undone == {"reverted": [{"kind": "SPEAKER", "name": "Speaker 2"}], "skipped": []}
    after = (await events(admin, deal))[0]
    assert (authors(after), after["setSides"]) == (authors(before), [])
    assert sorted(after["participants"], key=str) == sorted(before["participants"], key=str)
    assert await pain(admin, deal) == ("YELLOW", [("Speaker 2", "UNKNOWN")])
    updates = await after_a_call(
        deal, {"strategist": [IS_DANA]}, [{"author": BUYER, "text": "One more thing."}]
    )
    assert "A person has left" in of_kind(updates, "WRITE_REFUSED")[0]


async def test_an_undo_leaves_a_side_that_a_person_has_set_since(admin, after_a_call):
    deal = await admin.new_deal()
    [run] = of_kind(await after_a_call(deal, {"strategist": [IS_DANA]}), "RUN_FINISHED", "runId")
    [event] = await events(admin, deal)
    await admin.do("correctSide", eventId=event["id"], name="Dana Ruiz", side="BUYER")

    undone = await admin.do("undoRun", "reverted { name } skipped { name }", id=run)
    assert undone == {"reverted": [], "skipped": [{"name": "Speaker 2"}]}
    assert authors((await events(admin, deal))[0])[1] == ("Dana Ruiz", "BUYER")


async def test_it_does_not_go_with_the_event_to_another_deal_or_route_it_there(admin, after_a_call, model):
    deal = await admin.new_deal()
    await after_a_call(deal, {"strategist": [IS_DANA]})
    model.script = lambda request: [FINISH]
    [event] = await events(admin, deal)

    selection = f"event {{ {EVENT} suggestedDeals {{ id }} }}"
    waiting = (await admin.do("moveEvent", selection, eventId=event["id"], dealId=None))["event"]
    assert (authors(waiting)[1], waiting["setSides"]) == (("Speaker 2", "UNKNOWN"), [])
    assert waiting["suggestedDeals"] == [] and "Dana" not in str(waiting["participants"])


async def test_a_backtest_replays_speakers_and_stakeholders_and_stores_neither(admin, after_a_call, model):
    deal = await admin.new_deal()
    await after_a_call(deal, {"strategist": [GREEN]})
    dana = (await admin.deal(deal, "stakeholders { id }"))["stakeholders"][0]["id"]
    await admin.do("updateStakeholder", id=dana, role="USER")
    role = call("update_stakeholder", name="Dana Ruiz", role="user", quotes=[INTRO])
    model.script = lambda request: [GREEN, FINISH] if request.turn else [IS_DANA, role]

    agent = await admin.agent_id("strategist")
    started = await admin.do(
        "startBacktest", "backtest { id }", agentId=agent, content="Name the speakers.", dealIds=[deal]
    )
    selection = (
        "status replays { nodes { draft { speakers } fields { label draft { value signal agrees } } } }"
    )

    async def finished():
        query = f"query ($id: ID!) {{ backtest(id: $id) {{ {selection} }} }}"
        backtest = (await admin.query(query, id=started["backtest"]["id"]))["backtest"]
        return backtest["status"] not in ("QUEUED", "RUNNING") and backtest

    [replay] = (await eventually(finished))["replays"]["nodes"]
    drafts = {field["label"]: field["draft"] for field in replay["fields"]}
    assert replay["draft"]["speakers"] == ["Speaker 2 is Dana Ruiz, on the buyer's side"]
    assert drafts["Identify pain"]["signal"] == "GREEN"
    assert drafts["Role of Dana Ruiz"] == {"value": "user", "signal": None, "agrees": True}
    assert await pain(admin, deal) == ("YELLOW", [("Speaker 2", "UNKNOWN")])


async def test_agents_see_addresses_sides_and_the_account(admin, after_a_call, model):
    adviser = {"name": "Ola Berg", "email": "ola@advisers.example"}
    deal = await admin.new_deal(contacts=[BUYER, adviser | {"side": "PARTNER"}])
    turns = [{"author": author, "text": "Ask Priya Nair."} for author in (BUYER, SELLER, BUYER)]
    await after_a_call(
        deal, {"crm-updater": [call("update_contact", name="Priya Nair")]}, turns, participants=[adviser]
    )

    brief = next(request.text for request in model.requests if request.agent == "strategist")
    for shown in (
        'to="Ola Berg (ola@advisers.example)"',
        '<p by="Dana Ruiz" email="dana@buyer.example" side="buyer">',
        '<p by="Dana Ruiz" side="buyer">',
        '<account name="buyer.example" domains="buyer.example"/>',
        '<contact name="Ola Berg" email="ola@advisers.example" side="partner" confirmed="yes"/>',
        '<contact name="Priya Nair" side="buyer" confirmed="no"/>',
    ):
        assert brief.count(shown) == 1, shown


async def test_the_local_engine_does_not_take_a_partners_words_for_the_buyers(team):
    adviser = {"name": "Ola Berg", "email": "ola@advisers.example"}
    said = "Our biggest problem is that month-end close takes twelve days and we keep missing deadlines."
    found = {}
    for side in ("BUYER", "PARTNER"):
        deal = await team.new_deal(side, contacts=[BUYER, adviser | {"side": side}])
        await team.ingest_and_watch(deal, said, adviser)
        found[side] = (await pain(team, deal))[1]
    assert found == {"BUYER": [("Ola Berg", "BUYER")], "PARTNER": []}
