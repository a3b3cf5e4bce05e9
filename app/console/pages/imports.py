"""Importing files, and the inbox of events that found no deal."""

from starlette.datastructures import FormData
from starlette.responses import Response

from app.console.page_requests import Data, Page, PageRequest


async def imports(request: PageRequest) -> Response:
    data = await request.query("Inbox", after=request.params.get("after"))
    return await request.page("import.html", **data, blocked=await request.query("BlockLists"))


# The API takes a whole list. These add to it as it is now, since the page may be old.
async def _own_list_with_address(request: PageRequest, form: FormData) -> Data:
    own = (await request.query("BlockLists"))["own"]
    return {"id": own["id"], "blocked": [*own["blocked"], str(form.get("address", ""))]}


async def _shared_list_with_address(request: PageRequest, form: FormData) -> Data:
    shared = (await request.query("BlockLists"))["shared"]
    return {"blocked": [*shared["blocked"], str(form.get("address", ""))]}


_EXTRA_INPUTS = {"BlockForMe": _own_list_with_address, "BlockForAll": _shared_list_with_address}
pages = [Page("/import", imports, extra_inputs=_EXTRA_INPUTS)]
