"""Importing files, and the inbox of events that found no deal."""

from starlette.responses import Response

from app.console.page_requests import Page, PageRequest


async def imports(request: PageRequest) -> Response:
    return await request.page(
        "import.html", **await request.query("Inbox", after=request.params.get("after"))
    )


pages = [Page("/import", imports)]
