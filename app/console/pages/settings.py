"""The workspace's users, block lists, tokens, webhooks and budget."""

from starlette.responses import Response

from app.console.page_requests import Page, PageRequest
from app.console.pages.playbook import REDIRECTS, playbook_page


async def settings(request: PageRequest) -> Response:
    data = await request.query("Settings", after=request.params.get("after"))
    return await playbook_page(request, "settings", **data, blocked=await request.query("BlockLists"))


pages = [Page("/playbooks/{id}/settings", settings, REDIRECTS)]
