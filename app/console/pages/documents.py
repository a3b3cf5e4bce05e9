"""A playbook's plain documents and its PLAYBOOK.md."""

from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from app.console.page_requests import Page, PageRequest, or_404
from app.console.pages.playbook import REDIRECTS, playbook_page


async def document(request: PageRequest) -> Response:
    found = or_404(
        (await request.query("Document", id=request.path_params["document"]))["document"], "document"
    )
    if found["agent"]:  # its header is never edited as text
        return RedirectResponse(f"/agents/{found['agent']['id']}", 303)
    return await playbook_page(request, "document", document=found)


async def preview(request: PageRequest) -> Response:
    form = await request.form()
    text = str(form.get("body") or form.get("content") or "")
    if len(text) > 2 * request.limits.document_bytes:  # a browser sends each line end as two characters
        raise HTTPException(413, f"A document may be at most {request.limits.document_bytes:,} bytes.")
    return await request.page("preview.html", text=text)


pages = [
    Page("/playbooks/{id}/documents/{document}", document, REDIRECTS),
    Page("/preview", preview, reads_form=True),
]
