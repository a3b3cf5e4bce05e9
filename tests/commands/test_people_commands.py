"""The commands for the inbox, deals, accounts, users and block lists, beside a running server."""

import pytest

from tests.imports.files import inbox, mail, timeline
from tests.people.office import ADA, KIM, mailed, seller
from tests.support.client import SELLER, Client
from tests.support.processes import dealwright, environment


@pytest.fixture
def command(team, server, tmp_path):
    """Runs a command, and returns what it printed or, with `fails`, its error."""

    def run(*arguments, fails=False):
        env = environment(server.database_url)
        done = dealwright(
            *arguments, "--workspace", team.workspace_id, env=env, cwd=tmp_path, check=not fails
        )
        assert not fails or (done.returncode == 1 and "Traceback" not in done.stderr)
        return done.stderr if fails else done.stdout

    return run


async def test_a_user_lists_assigns_and_moves_their_own_mail(team, command):
    noor = await seller(team, "Noor Haddad")
    deal, as_noor = await noor.new_deal("Newco", contacts=[]), ("--as", noor.person["email"])
    first = await mailed(noor, KIM, noor.person, ADA, subject="Red \x1b[31m alert", days_ago=1)
    second = await mailed(noor, KIM, noor.person)

    assert command("inbox", "list") == ""
    assert command("inbox", "counts").split() == ["2", noor.person["email"]]
    listed = command("inbox", "list", *as_noor)
    assert listed.index(second["id"]) < listed.index(first["id"]) and "Red  [31m alert" in listed
    assert "no such event" in command("inbox", "assign", first["id"], "Newco", fails=True)

    assign = (
        "inbox",
        "assign",
        first["id"],
        "Newco",
        "--contact",
        KIM["email"],
        "--partner",
        "Ada Stone",
        *as_noor,
    )
    planned = command(*assign, "--dry-run")
    assert "kim@new.example (BUYER)" in planned and "ada@advice.example (PARTNER)" in planned
    assert f"would go to Newco ({deal})." in planned
    assert second["id"] in planned and len(await inbox(noor)) == 2
    assert command(*assign) == planned.replace("would go", "went")
    assert "Noor Haddad put it on this deal." in command("event", "list", "Newco")
    command("event", "move", second["id"], "--to-inbox")
    assert await timeline(team, deal, "id") == [{"id": first["id"]}]


async def test_deals_are_merged_moved_and_handed_over(team, command, tmp_path):
    noor = await seller(team, "Noor Haddad")
    keep = await team.new_deal(values=[{"key": "amount", "value": 1}])
    values = [{"key": "amount", "value": 2}, {"key": "meddpicc_champion", "value": "Dana"}]
    await team.new_deal("Other", externalId="OPP-2", values=values)
    await team.do("createPlaybook", name="Quick", template="bant")

    planned = command("deal", "merge", "Buyer Inc", "OPP-2", "--dry-run")
    assert "kept deal: USD 1; other deal: USD 2" in planned
    assert command("deal", "merge", "Buyer Inc", "OPP-2") == planned
    (tmp_path / "a.eml").write_text(mail())
    command("import", "a.eml", "--deal", "OPP-2")
    assert len(await timeline(team, keep)) == 1
    assert "set aside:\n  meddpicc_champion: Dana" in command(
        "deal", "change-playbook", keep, "--playbook", "quick"
    )
    assert "1 as seller" in command("deal", "hand-over", SELLER["email"], noor.person["email"])
    assert await noor.deal(keep, "playbook { name }") == {"playbook": {"name": "Quick"}}


async def test_accounts_users_and_block_lists_are_edited(team, command):
    noor = await seller(team, "Noor Haddad")
    deal, email = await team.new_deal(), noor.person["email"]
    command("account", "update", "buyer.example", "--name", "Buyer", "--add-domain", "Buyer-Group.example")
    assert (await team.deal(deal, "account { domains }"))["account"]["domains"] == [
        "buyer.example",
        "buyer-group.example",
    ]
    command("account", "create", "Newco", "--domain", "new.example")
    assert [line.split()[1] for line in command("account", "list").splitlines()] == ["Buyer", "Newco"]

    command("user", "update", email, "--add-address", "noor@home.example", "--manager", SELLER["email"])
    assert "also noor@home.example  reports to sam@seller.example" in command("user", "list")

    assert (
        command("block", "add", "new.example", "clinic.example", "--as", email)
        == "new.example\nclinic.example\n"
    )
    assert command("block", "add", "payroll.example") == "payroll.example\n"
    assert (await mailed(noor, KIM, noor.person))["went"] == "a blocked address"
    assert command("block", "remove", "@New.example", "--as", email) == "clinic.example\n"
    assert "not on the list" in command("block", "remove", "clinic.example", fails=True)


async def test_a_new_user_joins_a_deal_and_edits_its_contacts(team, command):
    deal, as_noor = await team.new_deal(), ("--as", "noor@seller.example")
    token = command("user", "add", "noor@seller.example", "--name", "Noor Haddad").strip()
    assert "with noor@seller.example" in command("deal", "update", deal, "--add-collaborator", as_noor[1])
    assert command("deal", "list", "dana", *as_noor).startswith(f"{deal}  Buyer Inc  account buyer.example")
    command("contact", "save", deal, ADA["email"], "--name", ADA["name"], "--side", "partner", *as_noor)
    listed = command("contact", "stakeholder", deal, ADA["name"], "--role", "legal", *as_noor)
    assert "Ada Stone  ada@advice.example  PARTNER  legal  never met" in listed
    command("contact", "remove", deal, "Dana Ruiz", *as_noor)
    noor = Client(team.http, team.server, token)
    assert await noor.deal(deal, "contacts { name }") == {"contacts": [{"name": "Ada Stone"}]}


async def test_an_import_as_a_user_is_theirs(team, command, tmp_path):
    noor = await seller(team, "Noor Haddad")
    email = noor.person["email"]
    await team.new_deal("Sam's")
    (tmp_path / "a.eml").write_text(mail("kim@new.example", email, subject="Hers"))
    (tmp_path / "b.eml").write_text(mail("ada@advice.example", email, subject="Forwarded"))
    assert "No deal has" in command("import", "a.eml", "--deal", "Sam's", "--as", email, fails=True)
    command("import", "a.eml")
    command("import", "b.eml", "--as", SELLER["email"])
    assert await inbox(team, "subject") == [{"subject": "Forwarded"}]

    (tmp_path / "deals.csv").write_text("id,name,amount\nOPP-1,Renewal,5\n")
    await team.do("deleteDeal", dealId=await noor.new_deal(externalId="OPP-1"))
    command("import", "deals.csv", "--restore", "OPP-1", "--as", email)
    assert (await noor.query("{ deals { nodes { name } } }"))["deals"]["nodes"] == [{"name": "Renewal"}]
