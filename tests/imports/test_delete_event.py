"""deleteEvent takes an event off a deal, with what rested on it."""

from domain.deals.changes import ChangeKind
from domain.services.deals.contexts import deal_at
from tests.conftest import opened
from tests.imports.files import invitation, mail, send, timeline
from tests.support.client import of_kind

PRICE = "We accept $60,000 a year."
PAIN = "Our biggest problem is that manual reporting costs us 40 hours a week."
QUOTED = "value evidence { quote }"


async def landed(team, deal, text):
    done = await team.ingest(deal, text)
    await team.updates(deal, done["cursor"])
    return done["event"]["id"]


async def test_a_value_goes_back_to_the_crms_and_its_history_stays_readable(team):
    crm = {"amount": "84000.00", "currency": "USD"}
    deal = await team.new_deal(values=[{"key": "amount", "value": crm}])
    wrong = await landed(team, deal, f"{PRICE} {PAIN}")
    before = await team.fields(deal, QUOTED)
    assert before["amount"]["value"]["amount"] == "60000.00"
    assert before["meddpicc_identify_pain"]["evidence"]

    assert await team.do("deleteEvent", "deletedId", eventId=wrong) == {"deletedId": wrong}
    after = await team.fields(deal, QUOTED + " history { nodes { evidence { event { id } } } }")
    assert (after["amount"]["value"], after["meddpicc_identify_pain"]["value"]) == (crm, None)
    assert not any(field["evidence"] for field in after.values())
    assert after["amount"]["history"]["nodes"][1] == {"evidence": [{"event": {"id": wrong}}]}
    assert await timeline(team, deal) == []
    assert (await team.refused("deleteEvent", eventId=wrong))["code"] == "NOT_FOUND"


async def test_a_pinned_value_loses_only_its_quote_and_a_proposal_is_withdrawn(team):
    deal = await team.new_deal()
    first = await landed(team, deal, PRICE)
    await team.do("pinField", dealId=deal, key="amount")
    second = await landed(team, deal, PRICE.replace("60", "75"))
    assert (await team.fields(deal, "proposal { id }"))["amount"]["proposal"]
    for event in (first, second):
        await team.do("deleteEvent", eventId=event)
    amount = (await team.fields(deal, QUOTED + " proposal { id }"))["amount"]
    assert (amount["value"]["amount"], amount["evidence"], amount["proposal"]) == ("60000.00", [], None)


async def test_agents_read_the_next_event_and_the_past_replays_without_the_words(team, server):
    deal = await team.new_deal()
    wrong = await landed(team, deal, PAIN)
    async with opened(server.database_url) as app:
        async with app.store.read(team.workspace_id) as reader:
            state, events = await deal_at(reader, deal)
        await team.do("deleteEvent", eventId=wrong)
        updates = await team.ingest_and_watch(deal, PRICE)
        assert any("60,000" in message for message in of_kind(updates, "FIELD_WRITTEN"))
        async with app.store.read(team.workspace_id) as reader:
            [change] = await reader.changes.find(deal_id=deal, kind=ChangeKind.EVENT_DELETED)
            past, past_events = await deal_at(reader, deal, change.position - 1)
            now, [event] = await deal_at(reader, deal)
    assert {key: one.revision for key, one in past.values.items()} == {
        key: one.revision for key, one in state.values.items()
    }
    assert [(one.id, one.occurred_at, one.passages) for one in past_events] == [
        (wrong, events[0].occurred_at, ())
    ]
    assert past.deal.last_event_number == 1
    assert "manual reporting" in repr(state) and "manual reporting" not in repr(past)
    assert (now.deal.event_count, event.number) == (1, 2)


async def test_a_deleted_event_comes_back_only_on_a_named_deal(team):
    wrong, right = await team.new_deal(), await team.new_deal(contacts=[])
    for name, content in (("a.eml", mail()), ("a.ics", invitation())):
        await send(team, name, content)
        [event] = await timeline(team, wrong, "id")
        await team.do("deleteEvent", eventId=event["id"])
        assert await send(team, name, content) == {"skipped": {"discarded or deleted earlier": 1}}
        assert (await send(team, name, content, dealId=right))["created"] == 1
