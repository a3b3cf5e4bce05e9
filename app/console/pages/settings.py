"""The workspace's users, tokens, webhooks and budget."""

from starlette.responses import Response

from app.console.page_requests import Page, PageRequest
from app.console.pages.playbook import ONWARD, playbook_page


async def settings(visit: PageRequest) -> Response:
    return await playbook_page(
        visit, "settings", **await visit.query("Settings", after=visit.asked.get("after"))
    )


pages = [Page("/playbooks/{id}/settings", settings, ONWARD)]
