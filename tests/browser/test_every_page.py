"""What must hold on every page."""

import pytest
from playwright.async_api import expect

from tests.model_server import Say, call
from tests.support.console import HOSTILE, PAIN, furnish

pytestmark = pytest.mark.browser

OPEN_ALL = "for (const one of document.querySelectorAll('details:not(.menu)')) one.open = true"
SERIOUS = """async (rules) => (await axe.run({ ...rules, resultTypes: ["violations"] })).violations
  .filter(one => ["serious", "critical"].includes(one.impact))
  .map(one => `${location.pathname} ${one.id}: ${one.nodes[0].html}`)"""


async def assert_inert(page):
    assert await page.evaluate("window.owned") is None
    assert await page.locator("body script, main img, [onerror], a[href^=javascript]").count() == 0, page.url


async def test_hostile_text_stays_text_and_fits_a_phone(page, team):
    await page.set_viewport_size({"width": 390, "height": 800})
    for path in (await furnish(team, HOSTILE)).paths:
        assert (await page.goto(path)).ok
        await page.evaluate(OPEN_ALL)
        assert "<script>window.owned=1</script>" in await page.locator("body").text_content()
        await assert_inert(page)
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path


async def test_a_models_hostile_markdown_stays_text(open_as, claude_team, model):
    writes = [call("write_document", name=name, content=HOSTILE) for name in ("overview", "reply")]
    model.script = lambda request: [*writes, call("finish", summary=HOSTILE)]
    deal = await claude_team.new_deal()
    run = (await claude_team.ingest_and_watch(deal, PAIN))[0]["runId"]
    page = await open_as(claude_team)
    for path in (f"/runs/{run}", f"/deals/{deal}/assessment", f"/deals/{deal}/drafts"):
        await page.goto(path)
        await expect(page.locator("main")).to_contain_text("<script>")
        await assert_inert(page)
    await expect(page.get_by_text("Local engine")).to_have_count(0)
    model.script = lambda request: [Say(f"Look. {HOSTILE}")]
    await page.locator(".suggestion").first.click()
    await expect(page.locator("#answer")).to_contain_text("window.owned")
    await assert_inert(page)


async def test_axe_finds_nothing_serious(page, team, packages):
    await page.add_init_script(path=packages / "axe-core/axe.min.js")
    found = []
    for path in ["/sign-in", *(await furnish(team)).paths]:
        await page.goto(path)
        await page.evaluate(OPEN_ALL)
        for scheme, rules in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
            await page.emulate_media(color_scheme=scheme)
            found += await page.evaluate(SERIOUS, rules)
    assert not found, "\n".join(found)
