"""GraphiQL, with the CDN's files served from npm. The browser still checks their hashes."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.support.client import eventually

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("with_cookie", [True, False])
async def test_its_example_query_and_subscription_work(open_as, team, packages, with_cookie):
    async def from_npm(route):
        name, version, file = re.fullmatch(r".*/npm/(.+?)@(.+?)/(.+)", route.request.url).groups()
        assert json.loads((packages / name / "package.json").read_text())["version"] == version
        await route.fulfill(path=packages / name / file, headers={"Access-Control-Allow-Origin": "*"})

    async def play(operation):
        # The button gains its menu only once GraphiQL has parsed the example.
        await page.locator(".graphiql-execute-button[aria-haspopup=menu]").click()
        await page.get_by_role("menuitem", name=operation).click()

    deal = await team.new_deal()
    page = await open_as(team, signed_in=with_cookie)
    await page.route("https://cdn.jsdelivr.net/**", from_npm)
    await page.goto("/graphql")
    if not with_cookie:
        await page.locator(".graphiql-editor-tool .CodeMirror:visible").click()
        await page.keyboard.insert_text(json.dumps({"Authorization": f"Bearer {team.token}"}))
    result = page.locator(".result-window")
    await play("Deals")
    await expect(result).to_contain_text("Buyer Inc")
    await play("Watch")

    async def seen():  # the socket may open after a run has ended
        await team.ingest_and_watch(deal)
        return "agentRuns" in await result.inner_text()

    await eventually(seen, 20)
