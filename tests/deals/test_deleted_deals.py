"""A deleted deal comes back only on purpose."""

import pytest

from tests.imports.files import send
from tests.people.office import seller

SKIPPED = {"skipped": {"deleted earlier": 1}}


async def delete_all(team):
    for deal in (await team.query("{ deals { nodes { id } } }"))["deals"]["nodes"]:
        await team.do("deleteDeal", dealId=deal["id"])


@pytest.mark.parametrize(
    ("file", "restore"),
    [
        ("id,name,amount\nOPP-1,Renewal,5\n", "OPP-1"),
        ("name,account,amount\nRenewal,Buyer Inc,5\n", "renewal"),
        ("name,amount\nMade by hand,5\n", "Made by hand"),
        ("name,owner\nMade by hand,sam@seller.example\n", "Made by hand"),
    ],
)
async def test_an_import_skips_it_until_told_to_restore_it(team, file, restore):
    await team.new_deal("Made by hand")
    await send(team, "deals.csv", file)
    await delete_all(team)
    assert await send(team, "deals.csv", file, restore=["Another"]) == SKIPPED
    assert await send(team, "deals.csv", file, restore=[restore], dryRun=True) == {"created": 1}
    assert await send(team, "deals.csv", file) == SKIPPED
    assert await send(team, "deals.csv", file, restore=[restore]) == {"created": 1}
    assert await send(team, "deals.csv", file) == {"unchanged": 1}


async def test_an_export_and_the_ids_of_merged_deals_do_not_bring_it_back(team):
    keep, other = await team.new_deal(), await team.new_deal("Other", externalId="OPP-2")
    await team.do("mergeDeals", keepId=keep, mergeId=other)
    await delete_all(team)
    report = await send(team, "deals.csv", f"id,name,amount\n{keep},Buyer Inc,5\nOPP-2,Other,5\n")
    assert report == {"skipped": {"deleted earlier": 2}}


async def test_creating_a_deal_with_its_external_id_brings_it_back(team):
    await team.new_deal(externalId="OPP-1")
    await delete_all(team)
    await team.new_deal(externalId="OPP-1")
    assert await send(team, "deals.csv", "id,amount\nOPP-1,5\n") == {"updated": 1}


async def test_it_keeps_out_no_other_deal_of_the_same_name(team):
    noor = await seller(team, "Noor Haddad")
    await team.new_deal("Renewal")
    await delete_all(team)
    assert await send(noor, "deals.csv", "name,amount\nRenewal,5\n") == {"created": 1}
    assert await send(team, "deals.csv", "id,name,amount\nOPP-9,Renewal,5\n") == {"created": 1}
    assert await send(team, "deals.csv", "name,account,amount\nRenewal,Newco,5\n") == {"created": 1}
