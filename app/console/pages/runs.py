"""What the agents did, live."""

from starlette.responses import Response

from app.console.page_requests import Page, PageRequest, or_404


async def runs(request: PageRequest) -> Response:
    status = request.params.get("status")
    wanted = {"dealId": request.params.get("deal"), "statuses": [status] if status else None}
    data = await request.query("Runs", filter=wanted, after=request.params.get("after"))
    return await request.page("runs.html", **data, live=request.live())


async def run(request: PageRequest) -> Response:
    found = or_404(
        (await request.query("Run", id=request.path_params["id"], after=request.params.get("after")))["run"],
        "run",
    )
    return await request.page("run.html", run=found, live=request.live(found["deal"] and found["deal"]["id"]))


pages = [
    Page("/runs", runs),
    Page(
        "/runs/{id}",
        run,
        redirects={"RetryRun": lambda request: f"/runs/{request.result.payload['run']['id']}"},
    ),
]
