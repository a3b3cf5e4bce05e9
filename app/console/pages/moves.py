"""Pages that move an event or whole deals. Each shows a dry run before it offers the real thing."""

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


async def _deal_to_move(request: PageRequest) -> Data:
    data = await request.query("DealToMove", id=request.path_params["id"])
    or_404(data["deal"], "deal")
    return data


async def merge_deals(request: PageRequest) -> Response:
    picker = await _picker(request, request.result.input.get("mergeId"))
    return await request.page("moves/merge.html", **await _deal_to_move(request), **picker)


async def change_playbook(request: PageRequest) -> Response:
    return await request.page("moves/playbook.html", **await _deal_to_move(request))


async def hand_over(request: PageRequest) -> Response:
    users = (await request.query("Successors"))["users"]
    leaver = next((user for user in users if user["id"] == request.path_params["id"]), None)
    return await request.page("moves/handover.html", users=users, leaver=or_404(leaver, "user"))


pages = [
    Page("/events/{id}/move", move_event),
    Page("/deals/{id}/merge", merge_deals),
    Page("/deals/{id}/playbook", change_playbook),
    Page("/users/{id}/handover", hand_over),
]
