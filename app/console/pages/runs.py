"""What the agents did, live."""

from starlette.responses import Response

from app.console.page_requests import Page, PageRequest, present


async def runs(visit: PageRequest) -> Response:
    status = visit.asked.get("status")
    wanted = {"dealId": visit.asked.get("deal"), "statuses": [status] if status else None}
    data = await visit.query("Runs", filter=wanted, after=visit.asked.get("after"))
    return visit.page("runs.html", **data, live=visit.live())


async def run(visit: PageRequest) -> Response:
    found = present(
        (await visit.query("Run", id=visit.ids["id"], after=visit.asked.get("after")))["run"], "run"
    )
    return visit.page("run.html", run=found, live=visit.live(found["deal"] and found["deal"]["id"]))


pages = [
    Page("/runs", runs),
    Page("/runs/{id}", run, then={"RetryRun": lambda visit: f"/runs/{visit.outcome.payload['run']['id']}"}),
]
