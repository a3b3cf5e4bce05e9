"""Pages that choose a deal, show what a move would do, and then make it."""

from starlette.responses import Response

from app.console.page_requests import Data, Page, PageRequest, or_404


async def _picker(request: PageRequest, chosen_id: str | None) -> Data:
    """Returns the deal that a form has chosen or, failing that, a page of deals to choose from."""
    if chosen_id and (data := await request.query("ChosenDeal", id=chosen_id))["chosen"]:
        return data
    params = request.params
    choices = await request.query("DealChoices", search=params.get("search"), after=params.get("after"))
    return choices | {"chosen": None}


async def move_event(request: PageRequest) -> Response:
    event = or_404((await request.query("EventToMove", id=request.path_params["id"]))["event"], "event")
    picker = await _picker(request, request.result.input.get("dealId"))
    return await request.page("moves/event.html", event=event, **picker)


pages = [Page("/events/{id}/move", move_event)]
