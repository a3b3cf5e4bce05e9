"""A deal's People tab: its stakeholders, its contacts, its account and its team. And erasing a person."""

from starlette.datastructures import FormData
from starlette.responses import Response

from app.console.page_requests import Data, Page, PageRequest, or_404
from app.console.pages.deal import EXTRA_INPUTS, REDIRECTS, deal_tab


async def people(request: PageRequest) -> Response:
    deal_id = request.path_params["id"]
    if created := request.result.of("CreateAccount"):  # it was made for this deal
        choice = {"dealId": deal_id, "accountId": created["account"]["id"]}
        updated = await request.query("UpdateDeal", input=choice)
        request.result.problems = updated["updateDeal"]["userErrors"]
    data = await request.query("DealPeople", id=deal_id, after=request.params.get("after"))
    search = request.params.get("account")
    accounts = (await request.query("Accounts", search=search))["accounts"] if search else None
    return await deal_tab(
        request, "people", **or_404(data["deal"], "deal"), users=data["users"], accounts=accounts
    )


async def _collaborators(request: PageRequest, form: FormData) -> Data:
    """Adds one to the collaborators as they are now, or removes one, since the page may be old."""
    deal = or_404((await request.query("Collaborators", id=request.path_params["id"]))["deal"], "deal")
    kept = [user["id"] for user in deal["collaborators"] if user["id"] != form.get("remove")]
    return {"collaboratorIds": [*kept, *map(str, form.getlist("add"))]}


async def erase(request: PageRequest) -> Response:
    """Shows the form for an address or, when a contact's menu leads here, for that person."""
    person_id = request.params.get("person")
    person = (await request.query("PersonToErase", id=person_id))["person"] if person_id else None
    return await request.page("erase.html", person=person)


pages = [
    Page(
        "/deals/{id}/people",
        people,
        REDIRECTS | {"LeaveDeal": lambda _: "/"},
        EXTRA_INPUTS | {"ChangeCollaborators": _collaborators, "LeaveDeal": _collaborators},
    ),
    Page("/erase", erase),
]
