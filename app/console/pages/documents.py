"""A playbook's plain documents and its PLAYBOOK.md."""

from starlette.responses import RedirectResponse, Response

from app.console.page_requests import Page, PageRequest, present
from app.console.pages.playbook import ONWARD, playbook_page


async def document(visit: PageRequest) -> Response:
    found = present((await visit.query("Document", id=visit.ids["document"]))["document"], "document")
    if found["agent"]:  # its header is never edited as text
        return RedirectResponse(f"/agents/{found['agent']['id']}", 303)
    return await playbook_page(visit, "document", document=found)


async def preview(visit: PageRequest) -> Response:
    form = await visit.form()
    return visit.page("preview.html", text=str(form.get("body") or form.get("content") or ""))


pages = [
    Page("/playbooks/{id}/documents/{document}", document, ONWARD),
    Page("/preview", preview, reads_form=True),
]
