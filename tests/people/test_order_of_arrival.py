"""Where an event ends up does not depend on whether it or its deal came first."""

from datetime import date, timedelta

from tests.imports.files import inbox, invitation, send, timeline
from tests.people.office import ADA, LEE, arrives, event_as, mailed, seller
from tests.support.client import BUYER, SELLER, eventually


def days_ago(days):
    return (date.today() - timedelta(days=days)).isoformat()


async def test_mail_waits_for_the_renewal_rather_than_land_on_a_deal_long_closed(team):
    won = [{"key": "stage", "value": "closed_won"}, {"key": "close_date", "value": days_ago(200)}]
    old = await team.new_deal(values=won, openedOn=days_ago(300))
    assert (await mailed(team, BUYER, SELLER, days_ago=195))["went"] == old
    early = await mailed(team, BUYER, SELLER, days_ago=5)
    assert await event_as(team, early["id"], "suggestedDeals { id }") == {"suggestedDeals": [{"id": old}]}
    await arrives(team, early, await team.new_deal(openedOn=days_ago(30)))


async def test_a_later_deal_takes_its_threads_but_not_older_mail_or_what_a_person_placed(app, team):
    won = [{"key": "stage", "value": "closed_won"}, {"key": "close_date", "value": days_ago(12)}]
    first = await team.new_deal(values=won, openedOn=days_ago(300))
    older = await mailed(team, LEE, SELLER, days_ago=100)
    chosen = await mailed(team, LEE, SELLER, days_ago=9, dealId=first)
    parent = await mailed(team, LEE, SELLER, days_ago=8)
    reply = await mailed(team, SELLER, LEE, days_ago=7, repliesTo=[parent["externalId"]])
    assert {one["went"] for one in (older, chosen, parent, reply)} == {first}
    second = await team.new_deal(contacts=[LEE], openedOn=days_ago(11))
    await arrives(team, parent, second)
    await arrives(team, reply, second)
    assert {one["id"] for one in await timeline(team, first, "id")} == {older["id"], chosen["id"]}
    async with app.store.read(team.workspace_id) as reader:
        assert (await reader.deal_state(first)).deal.event_count == 2


async def test_mail_that_fits_a_later_deal_as_well_goes_back_to_wait(team):
    await team.new_deal(openedOn=days_ago(300))
    event = await mailed(team, BUYER, SELLER, days_ago=3)
    await team.new_deal(openedOn=days_ago(20))

    async def waits():
        return await inbox(team, "id placement { reason }") == [
            {"id": event["id"], "placement": {"reason": "SEVERAL"}}
        ]

    await eventually(waits)


async def test_a_shared_collaborator_does_not_carry_one_sellers_mail_to_anothers_deal(team):
    anna, ben, sue = [await seller(team, name) for name in ("Anna Berg", "Ben Holt", "Sue Lind")]
    await anna.new_deal(contacts=[LEE], collaboratorIds=[sue.user_id])
    await ben.new_deal(collaboratorIds=[sue.user_id])
    assert (await mailed(sue, BUYER, anna.person, sue.person))["why"] == "SEVERAL"


async def test_a_change_to_a_series_that_was_sent_back_waits_and_moves_with_it(team):
    first, second = await team.new_deal(), await team.new_deal(contacts=[])
    await send(team, "a.ics", invitation(more="RRULE:FREQ=WEEKLY\n"))
    [series] = await timeline(team, first, "id")
    await team.do("moveEvent", eventId=series["id"], dealId=None)
    moved = invitation(1, start="20990113T100000Z", more="RECURRENCE-ID:20990112T100000Z\n")
    assert await send(team, "b.ics", moved) == {"waiting": 1}
    await team.do("assignEvent", eventId=series["id"], dealId=second)
    assert [len(await timeline(team, id)) for id in (first, second)] == [0, 2]


async def test_a_cancellation_that_lists_a_blocked_guest_calls_the_meeting_off_without_them(team):
    deal = await team.new_deal()
    await send(team, "a.ics", invitation())
    await team.do("updateWorkspace", blocked=["clinic.example"])
    await send(team, "b.ics", invitation(1, method="CANCEL", more="ATTENDEE:mailto:doctor@clinic.example\n"))
    [meeting] = await timeline(team, deal, "meeting { cancelled } participants { email }")
    assert meeting["meeting"] == {"cancelled": True} and "clinic" not in str(meeting)


async def test_a_consultants_mail_to_a_colleague_who_is_no_user_waits(team):
    account = await team.do("saveAccount", "account { id }", name="Buyer", domains=["buyer.example"])
    deal = await team.new_deal(contacts=[BUYER, ADA], accountId=account["account"]["id"])
    colleague = {"name": "Noor Aziz", "email": "noor@seller.example"}
    assert (await mailed(team, ADA, colleague))["went"] == "inbox"
    assert (await mailed(team, BUYER, colleague))["went"] == deal


async def test_a_reply_waits_for_its_thread_where_the_seller_has_two_deals_at_the_account(team):
    first, _ = await team.new_deal(), await team.new_deal(contacts=[LEE])
    reply = await mailed(team, LEE, SELLER, repliesTo=["<first@buyer.example>"])
    assert reply["why"] == "SEVERAL"
    await mailed(team, SELLER, BUYER, LEE, days_ago=1, dealId=first, externalId="<first@buyer.example>")
    await arrives(team, reply, first)
