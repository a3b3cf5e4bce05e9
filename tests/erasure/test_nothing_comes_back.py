"""An erased person stays out when the same files come again, and after deals or events have moved."""

from tests.erasure.story import OMAR, PAIN, PROMISE, ZOE, in_workspace, retelling
from tests.imports.files import mail, send, timeline, transcript
from tests.model_server import call
from tests.support.runs import settled

HERS = r"\bzoe\b", "marchetti", "zmarch", "quokka", "wombat"
FROM_ZOE = "Zoe Marchetti <zmarch@buyer.example>"
ERASED = {"skipped": {"an erased person": 1}}
HELLO = "Omar Haddad", "Hello and welcome to the call, everybody."
INTRO = "This is Zoe from finance"


async def test_the_same_files_and_longer_calls_bring_nothing_back(team, app):
    rows = f"id,name,contacts,next_steps\ncrm-1,Zoe Marchetti renewal,{FROM_ZOE}; {OMAR['email']},Call Zoe\n"
    await send(team, "deals.csv", rows)
    [deal] = [one["id"] for one in (await team.query("{ deals { nodes { id } } }"))["deals"]["nodes"]]
    spoken = [("Zoe", PAIN), HELLO]
    files = {
        "spoke.vtt": transcript(*spoken),
        "mentioned.vtt": transcript(HELLO, ("Sam Seller", "Is Zoe Marchetti coming?")),
        "away.eml": mail(OMAR["email"], text="Zoe is away.").replace("-ID: <", "-ID: <zoe.marchetti."),
    }
    early = [("Sam Seller", "We will start now, and the others can join us later."), HELLO]
    for name, content in {**files, "early.vtt": transcript(*early)}.items():
        assert (await send(team, name, content, dealId=deal))["created"] == 1
    await team.do("erasePerson", email=ZOE["email"])

    assert await send(team, "deals.csv", rows) == {"unchanged": 1}
    for name, content in files.items():
        assert await send(team, name, content, dealId=deal) == ERASED, name
    assert await send(team, "spoke.vtt", transcript(*spoken, ("Zoe", PROMISE))) == ERASED
    assert await send(team, "early.vtt", transcript(*early, ("Zoe Marchetti", PAIN)), dealId=deal) == ERASED
    assert await in_workspace(app, team.workspace_id, *HERS) == {}
    assert (await send(team, "early.vtt", transcript(*early, HELLO), dealId=deal))["updated"] == 1
    assert await send(team, "deals.csv", rows.replace("Call Zoe", "Call Omar")) == {"updated": 1}


async def test_a_speaker_whom_an_agent_named_stays_out(claude_team, claude_app, model):
    named = call(
        "identify_speaker", n=1, speaker="Speaker 2", side="buyer", name="Zoe Marchetti", quote=INTRO
    )
    model.script = lambda request: [*[named] * (INTRO in request.text), *retelling(request)]
    team, turns = claude_team, [HELLO, ("Speaker 2", f"{INTRO}. {PAIN}")]
    deal = await team.new_deal(contacts=[ZOE, OMAR])
    await send(team, "a.vtt", transcript(*turns), dealId=deal)
    await settled(team)
    assert await timeline(team, deal, "setSides { label }") == [{"setSides": [{"label": "Speaker 2"}]}]

    await team.do("erasePerson", email=ZOE["email"])
    for version in (turns, [*turns, ("Speaker 2", PROMISE)]):
        assert await send(team, "a.vtt", transcript(*version), dealId=deal) == ERASED
    assert await in_workspace(claude_app, team.workspace_id, *HERS) == {}


async def test_what_came_with_a_merge_or_stayed_after_a_move_goes_too(claude_team, claude_app, model):
    model.script, team = retelling, claude_team
    pain = [{"key": "meddpicc_identify_pain", "value": "Something else"}]
    wrong, hers = await team.new_deal(contacts=[]), await team.new_deal(contacts=[ZOE])
    kept, last = await team.new_deal(contacts=[OMAR], values=pain), await team.new_deal(contacts=[])
    event = (await team.ingest(wrong, PAIN, ZOE))["event"]["id"]
    await settled(team)
    await team.do("moveEvent", eventId=event, dealId=hers)
    await settled(team, 2)
    await team.do("mergeDeals", keepId=kept, mergeId=hers)
    assert {"documents", "tasks"} <= set(await in_workspace(claude_app, team.workspace_id, "quokka"))

    await team.do("erasePerson", email=ZOE["email"])
    assert await in_workspace(claude_app, team.workspace_id, *HERS) == {}
    await team.do("mergeDeals", keepId=last, mergeId=kept)
    assert await send(team, "a.vtt", transcript(("Zoe Marchetti", PAIN), HELLO), dealId=last) == ERASED
