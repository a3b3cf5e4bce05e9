"""Whom an erasure touches and whom it spares, what it blocks, and how it survives crashes and races."""

import pytest

from domain.people.erasures import Erasure
from domain.services.erasure import erasing
from domain.services.erasure.finding import whom_to_erase
from tests.erasure.story import OMAR, PAIN, ZOE, in_workspace
from tests.imports.files import SAM, call, inbox, mail, send, timeline
from tests.model_server import call as tool_call
from tests.support.client import SELLER, eventually
from tests.support.processes import dealwright
from tests.support.runs import settled, stored

HERS = "marchetti", "zmarch", "quokka"
FROM_ZOE = "Zoe Marchetti <zmarch@buyer.example>"
BLOCKED = {"skipped": {"a blocked address": 1}}
ERASED = {"skipped": {"an erased person": 1}}


async def texts_on(team, deal):
    events = await timeline(team, deal, "passages { text }")
    return sorted(passage["text"] for event in events for passage in event["passages"])


async def test_a_namesake_on_another_deal_is_not_touched(team):
    hers = await team.new_deal(contacts=[ZOE])
    namesake = {"name": "Zoë Marchetti", "email": "zoe@elsewhere.example"}
    theirs, third = await team.new_deal(contacts=[namesake]), await team.new_deal(contacts=[])
    await team.ingest(hers, PAIN, ZOE)
    await team.ingest(theirs, "This is Zoë Marchetti speaking.", {"name": "Zoë Marchetti"}, kind="MEETING")
    await team.ingest(third, "Zoë Marchetti could be either.", SELLER, kind="NOTE")

    done = await team.do("erasePerson", "deals passages namesakes", email=ZOE["email"])
    assert done == {"deals": 1, "passages": 1, "namesakes": [namesake["email"]]}
    assert await texts_on(team, theirs) == ["This is Zoë Marchetti speaking."]
    assert await texts_on(team, third) == ["Zoë Marchetti could be either."]
    assert (await team.deal(theirs, "contacts { name email }"))["contacts"] == [namesake]
    assert (await send(team, "a.vtt", call("Zoë Marchetti"), dealId=theirs))["created"] == 1


async def test_a_first_name_that_a_colleague_shares_stays(team):
    deal = await team.new_deal(contacts=[ZOE, {"name": "Zoe Park", "email": "park@buyer.example"}])
    await team.ingest(deal, "Zoe will call, and Marchetti signs.", SELLER, kind="NOTE")
    await team.do("erasePerson", email=ZOE["email"])
    assert await texts_on(team, deal) == ["Zoe will call, and (erased) signs."]


async def test_someone_with_no_address_is_erased_by_id_and_their_call_stays_out(team, app):
    deal = await team.new_deal(contacts=[{"name": ZOE["name"]}, OMAR])
    recording = call("Zoë Marchetti", "Omar Haddad")
    await send(team, "a.vtt", recording, dealId=deal)
    person = (await team.deal(deal, "contacts { personId }"))["contacts"][0]["personId"]
    assert await team.do("erasePerson", "passages", personId=person) == {"passages": 1}
    assert await texts_on(team, deal) == ["We spoke of item 1."]
    assert await send(team, "a.vtt", recording) == ERASED
    assert await send(team, "b.vtt", call("Omar Haddad", "MARCHETTI, Zoe"), dealId=deal) == ERASED
    assert (await team.refused("saveContact", dealId=deal, contact={"name": ZOE["name"]}))[
        "code"
    ] == "CONFLICT"
    assert await in_workspace(app, team.workspace_id, "marchetti", person) == {}


async def test_the_address_is_blocked_on_every_way_in(team, app):
    deal = await team.new_deal(contacts=[ZOE, OMAR], externalId="crm-1")
    omar = (await team.deal(deal, "contacts { personId }"))["contacts"][1]["personId"]
    await team.do("erasePerson", email=ZOE["email"].upper())

    assert await send(team, "a.eml", mail(FROM_ZOE)) == BLOCKED
    assert await send(team, "b.eml", mail(SAM, f"omar@buyer.example, {FROM_ZOE}")) == BLOCKED
    assert (await team.ingest(deal, PAIN, ZOE))["event"] is None
    await send(team, "c.eml", mail("omar@buyer.example", text="Do not write to zmarch@buyer.example."))
    assert await texts_on(team, deal) == ["Do not write to (erased)."]
    await send(team, "deals.csv", f"id,name,contacts\ncrm-1,Buyer Inc,{FROM_ZOE}\ncrm-2,Second,{FROM_ZOE}\n")
    assert (await team.deal(await team.new_deal(contacts=[ZOE]), "contacts { name }"))["contacts"] == []
    assert "was erased" in (await team.refused("saveContact", dealId=deal, contact=ZOE))["message"]
    assert "was erased" in (await team.refused("savePerson", id=omar, addresses=[ZOE["email"]]))["message"]
    assert await inbox(team) == []
    assert await in_workspace(app, team.workspace_id, *HERS) == {}


@pytest.mark.parametrize(
    ("given", "code", "says"),
    [
        ({"email": SELLER["email"]}, "CONFLICT", "a user of this workspace"),
        ({}, "INVALID", "either an email address or"),
        ({"email": "zoe"}, "INVALID", "not an email address"),
        ({"personId": "person_1"}, "NOT_FOUND", "no such person"),
    ],
)
async def test_refusals(team, given, code, says):
    error = await team.refused("erasePerson", **given)
    assert error["code"].startswith(code) and says in error["message"]


async def test_a_worker_finishes_what_a_crash_cut_short(team, app, monkeypatch):
    deals = [await team.new_deal(contacts=[ZOE]) for _ in range(2)]
    for deal in deals:
        await team.ingest(deal, PAIN, ZOE)
    await settled(team, 2)
    monkeypatch.setattr(erasing, "_TAKEN_OVER_AFTER", erasing.timedelta(0))
    async with app.store.read(team.workspace_id) as reader:
        erasure, _ = await whom_to_erase(reader, app.store.new_id("erasure"), ZOE["email"], None)
    await erasing.begin_erasure(app.ports, team.actor, erasure)  # and its caller goes no further

    async def is_finished():
        return not await stored(app, team, Erasure)

    await eventually(is_finished)
    assert await in_workspace(app, team.workspace_id, *HERS) == {}


async def test_a_run_under_way_does_not_write_her_back(claude_team, claude_app, model):
    team, gate = claude_team, model.gate()

    async def script(request):
        if PAIN not in request.text:
            return [tool_call("finish", summary="Nothing")]
        await gate.wait()
        return [tool_call("write_document", name="overview", content=PAIN), tool_call("finish", summary=PAIN)]

    model.script = script
    deal = await team.new_deal(contacts=[ZOE, OMAR])
    await team.ingest(deal, PAIN, ZOE)
    await gate.reached()
    await team.do("erasePerson", email=ZOE["email"])
    gate.open()
    assert (await settled(team))[0]["status"] == "CANCELLED"
    assert await in_workspace(claude_app, team.workspace_id, *HERS) == {}


async def test_a_servers_memory_replays_nothing_that_another_process_erased(team, app):
    deal, cursor = await team.new_deal(contacts=[ZOE]), (await team.query("{ runCursor }"))["runCursor"]
    async with team.subscribe(
        after=cursor
    ) as live:  # while anyone follows, recent updates are kept in memory
        assert "quokka" in str(await team.ingest_and_watch(deal, PAIN, ZOE))
        await anext(live)
        await erasing.erase_person(app.ports, team.actor, ZOE["email"], None, False)
        assert "quokka" not in str(await team.updates(deal, cursor))


async def test_the_command_counts_and_erases(team, app, server, tmp_path):
    await team.ingest(await team.new_deal(contacts=[ZOE]), PAIN, ZOE)

    def erase(*flags):
        command = "erase", ZOE["email"], "--workspace", team.workspace_id, *flags
        return dealwright(*command, env=server.env, cwd=tmp_path).stdout

    counts = f"{ZOE['email']}.\nDeals: 1\nWaiting events: 0\nTheir passages: 1\n"
    assert erase("--dry-run") == f"Would erase {counts}"
    assert erase("--yes") == f"Erased {counts}"
    assert await in_workspace(app, team.workspace_id, *HERS) == {}


async def test_a_moved_events_words_stay_only_on_its_new_deal_and_in_a_pinned_value(team):
    wrong, right = await team.new_deal(contacts=[ZOE]), await team.new_deal(contacts=[])
    event = (await team.ingest(wrong, PAIN, ZOE))["event"]["id"]
    await settled(team)
    pain = "meddpicc_identify_pain"
    await team.do("pinField", dealId=wrong, key=pain)
    pinned = (await team.fields(wrong, "value"))[pain]["value"]
    await team.do("moveEvent", eventId=event, dealId=right)
    fields = await team.fields(wrong, "value evidence { quote } history { nodes { evidence { quote } } }")
    assert "quokka" in pinned and fields[pain].pop("value") == pinned
    assert "quokka" not in str(fields) and await texts_on(team, right) == [PAIN]
