"""The workspace's users, tokens, webhooks and budget."""

from starlette.responses import Response

from app.console.pages.playbook import ONWARD, playbook_page
from app.console.visits import Page, Visit


async def settings(visit: Visit) -> Response:
    return await playbook_page(
        visit, "settings", **await visit.query("Settings", after=visit.asked.get("after"))
    )


pages = [Page("/playbooks/{id}/settings", settings, ONWARD)]
