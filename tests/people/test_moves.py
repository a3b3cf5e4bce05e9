"""Moving an event takes away all that rested on it alone."""

from tests.imports.files import inbox, invitation, mail, send, timeline
from tests.model_server import call
from tests.people.office import KIM, event_as, mailed, seller
from tests.support.client import BUYER, SELLER, eventually
from tests.support.runs import settled

OURS = "Our biggest problem is that manual reporting costs us 40 hours a week. I will send the site list by Friday."
THEIRS = "We accept $60,000 a year. I will send the warehouse blueprints by Monday."
WORK = """contacts { email } assessment { content } tasks { nodes { description } }
  fields(keys: ["amount", "meddpicc_identify_pain"]) { text }"""


async def test_a_move_takes_its_values_tasks_contacts_and_quotes_along(team):
    wrong = await team.new_deal(contacts=[BUYER])
    right = await team.new_deal("Newco", contacts=[])
    await mailed(team, BUYER, SELLER, text=OURS)
    await settled(team, dealId=wrong)
    before = await team.deal(wrong, WORK)
    event = await mailed(team, KIM, SELLER, text=THEIRS)
    await team.do("assignEvent", eventId=event["id"], dealId=wrong, contacts=[KIM])
    await settled(team, 2, dealId=wrong)
    assert "blueprints" in str(spoilt := await team.deal(wrong, WORK)) and "60,000" in str(spoilt)

    moved = await team.do(
        "moveEvent", "event { id placement { message } }", eventId=event["id"], dealId=right
    )
    assert moved["event"] == {"id": event["id"], "placement": {"message": "Sam Seller put it on this deal."}}
    assert (await settled(team, 3, dealId=wrong))[-1]["causes"][0]["kind"] == "CORRECTION"
    assert await team.deal(wrong, WORK) == before
    await settled(team, dealId=right)
    there = await team.deal(right, WORK)
    assert "blueprints" in str(there["tasks"]) and there["fields"][0]["text"] == "USD 60,000"
    assert there["contacts"] == [{"email": KIM["email"]}]


async def test_of_one_runs_work_only_what_came_from_the_event_goes(claude_team, model):
    team, deal = claude_team, await claude_team.new_deal()
    work = [
        call("create_task", description="Collect the site list"),
        call("create_task", description="Collect the warehouse blueprints"),
        call(
            "create_task",
            description="Price the warehouse blueprints at 60,000",
            status="recommended",
            rationale="Asked.",
        ),
        call("write_document", name="reply", content="Thanks for the warehouse blueprints."),
        call("finish"),
    ]
    model.script = lambda request: work if len(model.requests) == 1 else [call("finish")]
    events = [
        {"dealId": deal, "kind": "EMAIL", "passages": [{"author": BUYER, "text": text}]}
        for text in (OURS, THEIRS)
    ]
    sent = await team.do("ingestEvents", "results { event { id } }", events=events)
    await settled(team, dealId=deal)
    shown = "tasks { nodes { description } } recommendations { description } documents { path }"
    assert str(await team.deal(deal, shown)).count("blueprints") == 2
    await team.do("deleteEvent", eventId=sent["results"][1]["event"]["id"])
    assert await team.deal(deal, shown) == {
        "tasks": {"nodes": [{"description": "Collect the site list"}]},
        "recommendations": [],
        "documents": [],
    }
    await settled(team, 2, dealId=deal)


async def test_a_run_that_has_read_the_event_writes_nothing_once_it_has_moved(claude_team, model):
    team, deal, gate = claude_team, await claude_team.new_deal(), model.gate()

    async def script(request):
        if "blueprints" not in str(request.body["messages"]):
            return [call("finish")]
        await gate.wait()
        return [call("create_task", description="Collect the blueprints"), call("finish")]

    model.script = script
    event = await mailed(team, BUYER, SELLER, text=THEIRS)

    async def is_asked():
        return model.requests

    await eventually(is_asked)
    await team.do("moveEvent", eventId=event["id"])
    gate.open()
    assert (await settled(team, 2, dealId=deal))[0]["status"] == "CANCELLED"
    assert (await team.deal(deal, "tasks { totalCount }"))["tasks"]["totalCount"] == 0


async def test_mail_sent_back_is_private_again_and_stays_until_a_person_places_it(team):
    ben = await seller(team, "Ben Holt")
    deal, message = await ben.new_deal(), mail(to=ben.person["email"], text="It is a private matter.")
    await send(ben, "a.eml", message)
    [event] = await timeline(team, deal, "id")
    assert await team.do("moveEvent", "event { id }", eventId=event["id"]) == {"event": None}
    assert (await event_as(team, event["id"]), await timeline(team, deal)) == (None, [])
    assert await send(ben, "a.eml", message) == {"unchanged": 1}
    assert (await ben.do("matchInbox", "matched"))["matched"] == 0
    assert await inbox(ben, "placement { reason } originalText participants { side }") == [
        {
            "placement": {"reason": "SENT_BACK"},
            "originalText": "It is a private matter.\n",
            "participants": [{"side": "UNKNOWN"}, {"side": "SELLER"}],
        }
    ]
    await ben.do("assignEvent", eventId=event["id"], dealId=deal)
    assert await timeline(team, deal, "id") == [event]


async def test_a_series_moves_whole_and_only_between_ones_own_deals(team):
    ben = await seller(team, "Ben Holt")
    first, second, bens = (
        await team.new_deal(),
        await team.new_deal(contacts=[]),
        await ben.new_deal(contacts=[]),
    )
    await send(team, "a.ics", invitation(more="RRULE:FREQ=WEEKLY\n"))
    await send(
        team, "b.ics", invitation(1, guest=None, method="CANCEL", more="RECURRENCE-ID:20990112T100000Z\n")
    )
    event = (await timeline(team, first, "id"))[0]
    assert (await ben.refused("moveEvent", eventId=event["id"], dealId=bens))["code"] == "NOT_FOUND"
    await team.do("moveEvent", eventId=event["id"], dealId=second)
    assert [len(await timeline(team, id)) for id in (first, second)] == [0, 2]


async def test_an_address_that_an_agent_found_leaves_with_its_event(team):
    deal = await team.new_deal(contacts=[{"name": "Dana Ruiz"}])
    event = await mailed(team, {"name": "Dana Ruiz", "email": "dana@rival.example"}, SELLER, dealId=deal)
    await settled(team, dealId=deal)
    people = "contacts { name email } account { name }"
    assert (await team.deal(deal, people))["contacts"][0]["email"] == "dana@rival.example"
    await team.do("moveEvent", eventId=event["id"], dealId=None)
    assert await team.deal(deal, people) == {
        "contacts": [{"name": "Dana Ruiz", "email": None}],
        "account": None,
    }
