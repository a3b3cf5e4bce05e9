"""Handing over all of a leaver's deals."""

from tests.imports.files import inbox, send
from tests.people.office import KIM, mailed, seller
from tests.support.client import BUYER

REPORT = "asSeller asCollaborator closedLeft reports { id } waitingEvents"
WON = [{"key": "stage", "value": "closed_won"}]


async def hand_over(client, leaver, successor, **more):
    return await client.do(
        "handOverDeals", REPORT, fromUserId=leaver.user_id, toUserId=successor.user_id, **more
    )


async def team_of(client, deal_id):
    deal = await client.deal(deal_id, "seller { id } collaborators { id }")
    return [user["id"] for user in (deal["seller"], *deal["collaborators"])]


async def test_the_successor_takes_the_leavers_place_on_every_open_deal(team):
    leaver, successor = await seller(team, "Lena Voss"), await seller(team, "Noor Haddad")
    file = "id,name,owner\n" + "".join(f"{n},Deal {n},{leaver.person['email']}\n" for n in range(45))
    await send(team, "deals.csv", file)
    together = await leaver.new_deal(collaboratorIds=[successor.user_id])
    helping = await team.new_deal(collaboratorIds=[leaver.user_id])
    won = await leaver.new_deal(values=WON)
    await mailed(leaver, KIM, leaver.person)

    planned = await hand_over(team, leaver, successor, dryRun=True)
    assert planned == {
        "asSeller": 46,
        "asCollaborator": 1,
        "closedLeft": 1,
        "reports": [],
        "waitingEvents": 1,
    }
    assert await team_of(team, helping) == [team.user_id, leaver.user_id]
    assert await hand_over(team, leaver, successor) == planned
    assert await team_of(team, together) == [successor.user_id]
    assert await team_of(team, helping) == [team.user_id, successor.user_id]
    assert (await leaver.query("{ deals { nodes { id } } }"))["deals"]["nodes"] == [{"id": won}]
    assert await inbox(successor) == []
    assert await send(team, "deals.csv", file) == {"unchanged": 45}
    assert (await hand_over(team, leaver, successor, includeClosed=True))["asSeller"] == 1


async def test_the_leavers_mail_still_finds_the_deal(team):
    leaver, successor = await seller(team, "Lena Voss"), await seller(team, "Noor Haddad")
    deal, integration = await leaver.new_deal(), await team.new_user("INTEGRATION")
    await hand_over(team, leaver, successor)

    assert (await mailed(integration, BUYER, leaver.person, days_ago=3))["went"] == deal
    # She has only moved on, so what the buyer writes to her now may be about something else.
    assert (await mailed(integration, BUYER, leaver.person))["went"] == "inbox"
    await team.do("updateUser", id=leaver.user_id, active=False)
    assert (await mailed(integration, BUYER, leaver.person))["went"] == deal


async def test_a_manager_hands_over_within_their_line(team):
    manager, leaver, peer, outsider = [await seller(team, name) for name in ("Mo A", "Li B", "Pia C", "Oz D")]
    for user in (leaver, peer):
        await team.do("updateUser", id=user.user_id, managerId=manager.user_id)
    await leaver.new_deal()
    for caller, source, target, more in [
        (leaver, leaver, peer, {}),
        (peer, leaver, peer, {}),
        (manager, leaver, outsider, {}),
        (manager, outsider, peer, {}),
        (manager, leaver, peer, {"includeReports": True}),
    ]:
        refusal = await caller.refused(
            "handOverDeals", fromUserId=source.user_id, toUserId=target.user_id, **more
        )
        assert refusal["code"] == "FORBIDDEN"
    report = await hand_over(manager, leaver, peer)
    assert (report["asSeller"], report["waitingEvents"]) == (1, None)


async def test_a_report_may_step_up_into_the_leavers_place(team):
    leaver, successor, peer = [await seller(team, name) for name in ("Li B", "Pia C", "Oz D")]
    for user, manager in ((leaver, team), (successor, leaver), (peer, leaver)):
        await team.do("updateUser", id=user.user_id, managerId=manager.user_id)
    assert len((await hand_over(team, leaver, successor, includeReports=True))["reports"]) == 2
    managers = {u["id"]: u["managerId"] for u in (await team.query("{ users { id managerId } }"))["users"]}
    assert managers[successor.user_id] == team.user_id
    assert managers[peer.user_id] == successor.user_id
