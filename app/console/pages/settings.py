"""The workspace's users, tokens, webhooks and budget."""

from starlette.responses import Response

from app.console.page_requests import Page, PageRequest
from app.console.pages.playbook import REDIRECTS, playbook_page


async def settings(request: PageRequest) -> Response:
    return await playbook_page(
        request, "settings", **await request.query("Settings", after=request.params.get("after"))
    )


pages = [Page("/playbooks/{id}/settings", settings, REDIRECTS)]
