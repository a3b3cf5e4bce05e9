"""The system's Chromium, signed in to a test's own workspace."""

import shutil
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.support import npm

FOLDER = Path(__file__).parent
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def packages():
    return npm.installed(FOLDER)


@pytest.fixture(scope="session")
async def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert path, "These tests need Chromium on the PATH."
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=path)


@pytest.fixture
async def open_as(chromium):
    """Gives a page that is signed in. A script's error or a breach of the security policy fails the test."""
    contexts, faults = [], []

    async def opened(team, signed_in=True, scripts=True):
        context = await chromium.new_context(base_url=team.server.url, java_script_enabled=scripts)
        contexts.append(context)
        page = await context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("dialog", lambda dialog: dialog.accept())
        if signed_in:
            await page.goto("/sign-in")
            await page.get_by_label("Token").fill(team.token)
            await page.keyboard.press("Enter")
            await page.wait_for_url(f"{team.server.url}/")
        return page

    yield opened
    for context in contexts:
        await context.close()
    assert faults == []


@pytest.fixture
async def page(open_as, team):
    return await open_as(team)
