"""Importing files, and the inbox of events that found no deal."""

from starlette.responses import Response

from app.console.page_requests import Page, PageRequest


async def imports(visit: PageRequest) -> Response:
    return visit.page("import.html", **await visit.query("Inbox", after=visit.asked.get("after")))


pages = [Page("/import", imports)]
