"""Users, tokens, workspace settings and CORS."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import httpx2
import pytest

from app.server.asgi import asgi_app
from app.settings import Settings, load_settings
from domain.common.errors import Invalid
from domain.services.workspaces.tokens import authenticate
from tests.support.client import Client
from tests.support.clocks import with_clock
from tests.support.processes import dealwright, environment

VIEWER = "{ viewer { id role } }"


async def status_of(client):
    return (await client.post(VIEWER)).status_code


async def test_a_role_change_or_deactivation_holds_from_the_next_request(team):
    member = await team.new_user("MEMBER")
    deal = await member.new_deal()
    await team.do("updateUser", id=member.user_id, role="VIEWER")
    assert (await member.refused("deleteDeal", dealId=deal))["code"] == "FORBIDDEN"

    await team.do("updateUser", id=member.user_id, active=False)
    assert await status_of(member) == 401
    assert await team.deal(deal, "seller { active }") == {"seller": {"active": False}}
    await team.do("updateUser", id=member.user_id, active=True)
    assert await status_of(member) == 200


async def test_a_users_address_stays_unique_and_nothing_becomes_null(team):
    member = await team.new_user("MEMBER")
    assert (await team.refused("updateUser", id=member.user_id, email="SAM@seller.example"))[
        "code"
    ] == "CONFLICT"
    assert (await team.refused("updateUser", id=member.user_id, role=None))["field"] == ["input", "role"]


async def test_the_last_admin_stays_even_when_two_step_down_at_once(team):
    for change in ({"role": "MEMBER"}, {"active": False}):
        assert "last active ADMIN" in (await team.refused("updateUser", id=team.user_id, **change))["message"]
    other = await team.new_user("ADMIN")
    await asyncio.gather(
        *(admin.mutate("updateUser", id=admin.user_id, role="VIEWER") for admin in (team, other))
    )
    assert sorted(user["role"] for user in (await team.query("{ users { role } }"))["users"]) == [
        "ADMIN",
        "VIEWER",
    ]


async def test_a_token_works_until_it_expires_or_is_revoked(team, app):
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    made = await team.do("createToken", "secret token { id }", name="CI", expiresAt=tomorrow.isoformat())
    script = Client(team.http, team.server, made["secret"])
    listed = await script.query("{ tokens { nodes { name current active } } }")
    assert listed["tokens"]["nodes"] == [
        {"name": "CI", "current": True, "active": True},
        {"name": "First token", "current": False, "active": True},
    ]
    assert await authenticate(with_clock(app, lambda: tomorrow), made["secret"]) is None

    assert (await team.do("revokeToken", "token { active }", id=made["token"]["id"]))["token"][
        "active"
    ] is False
    assert (await status_of(script), await status_of(team)) == (401, 200)
    for expiry in ("2020-01-01T00:00:00Z", "2200-01-01T00:00:00"):
        assert (await team.refused("createToken", name="CI", expiresAt=expiry))["field"] == [
            "input",
            "expiresAt",
        ]


async def test_the_command_line_replaces_a_lost_token(team, server, tmp_path):
    options = ("--workspace", team.workspace_id, "--email", "Sam@seller.example", "--revoke-others")
    done = await asyncio.to_thread(
        dealwright, "token", *options, env=environment(server.database_url), cwd=tmp_path
    )
    found = Client(team.http, server, done.stdout.strip())
    assert (await found.query(VIEWER))["viewer"]["id"] == team.user_id
    assert await status_of(team) == 401


async def test_members_read_others_deals_only_if_allowed_and_never_change_them(team):
    deal, member = await team.new_deal(), await team.new_user("MEMBER")
    assert await member.deal(deal, "id") is None
    await team.do("updateWorkspace", membersReadAllDeals=True)
    assert await member.deal(deal, "id") == {"id": deal}
    assert (await member.refused("setFieldValue", dealId=deal, key="amount", value=1))["code"] == "FORBIDDEN"


async def test_whoever_reads_a_deal_reads_its_personal_playbook(team):
    member, viewer = await team.new_user("MEMBER"), await team.new_user("VIEWER")
    own = (await member.do("createPlaybook", "playbook { id }", name="Mine", personal=True))["playbook"]
    assert own not in (await viewer.query("{ playbooks { id } }"))["playbooks"]
    await member.new_deal(playbookId=own["id"])
    assert own in (await viewer.query("{ playbooks { id } }"))["playbooks"]
    assert "shared" in (await team.refused("updateWorkspace", defaultPlaybookId=own["id"]))["message"]


async def test_settings_are_tidied_or_refused(team):
    given = {
        "domains": ["@Seller.example ", "seller.example"],
        "timezone": "europe/berlin",
        "currency": "eur",
    }
    saved = await team.do("updateWorkspace", "workspace { name domains timezone currency }", **given)
    assert list(saved["workspace"].values()) == ["Seller Ltd", ["seller.example"], "Europe/Berlin", "EUR"]
    for name, value in [
        ("domains", ["gmail.com"]),
        ("domains", ["https://seller.example"]),
        ("timezone", "Mars/Olympus"),
        ("currency", "euro"),
        ("name", None),
    ]:
        assert (await team.refused("updateWorkspace", **{name: value}))["field"] == ["input", name]


@pytest.mark.parametrize(
    ("setting", "origin", "allowed"),
    [
        ((), "https://app.example", False),
        ("https://App.example:443/, http://localhost:5173", "https://app.example", True),
        ("https://app.example", "https://app.example.other.example", False),
    ],
)
async def test_only_listed_origins_pass_cors_and_never_with_cookies(app, setting, origin, allowed):
    served = asgi_app(replace(app, settings=Settings(_env_file=None, cors_origins=setting)))
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    async with httpx2.AsyncClient(
        transport=httpx2.ASGITransport(served), base_url="http://127.0.0.1"
    ) as http:
        answer = await http.options("/graphql", headers={"Origin": origin, **asked})
    assert answer.headers.get("access-control-allow-origin") == (origin if allowed else None)
    assert "access-control-allow-credentials" not in answer.headers


@pytest.mark.parametrize("origin", ["*", "app.example", "https://*.example", "https://app.example/path"])
def test_an_origin_must_be_exact(origin):
    with pytest.raises(Invalid, match="DEALWRIGHT_CORS_ORIGINS"):
        load_settings(cors_origins=origin)
