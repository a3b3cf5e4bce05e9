"""An agent's editor, with the backtest of a draft."""

from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.responses import Response

from app.console.page_requests import Data, Page, PageRequest, present

_FIELDS_A_PAGE = 250  # of a report, whose query counts every field of the playbook for each replay


async def agent(visit: PageRequest) -> Response:
    found = present((await visit.query("Agent", id=visit.ids["id"]))["agent"], "agent")
    backtest = plan = replays = None
    if found["playbook"]["viewerCanEdit"]:
        backtest = next(
            iter((await visit.query("LatestBacktest", id=found["id"]))["backtests"]["nodes"]), None
        )
        if not backtest or backtest["status"] not in ("QUEUED", "RUNNING"):
            plan = await _plan(visit, found)
    if backtest:
        first = max(_FIELDS_A_PAGE // max(len(found["playbook"]["fields"]), 10), 1)
        report = await visit.query("Replays", id=backtest["id"], first=first, after=visit.asked.get("after"))
        replays = report["backtest"]["replays"]
    fields = found["playbook"]["fields"]
    owned = [f for f in fields if found["id"] in (f["owner"]["id"], (f["assignedOwner"] or {}).get("id"))]
    others = [field for field in fields if field not in owned]
    return visit.page(
        "agent.html", agent=found, owned=owned, others=others, backtest=backtest, plan=plan, replays=replays
    )


async def _plan(visit: PageRequest, agent: Data) -> Data:
    """What a backtest would do and cost, or why there can be none."""
    try:
        input = {"agentId": agent["id"], "content": agent["document"]["content"]}
        return {"refusal": None} | dict((await visit.query("BacktestPlan", input=input))["backtestPlan"])
    except HTTPException as refused:
        return {"refusal": refused.detail}


async def _draft(visit: PageRequest, form: FormData) -> Data:
    """The saved header, with the body as it stands in the editor."""
    document = present((await visit.query("AgentText", id=visit.ids["id"]))["agent"], "agent")["document"]
    body = str(form.get("body", "")).replace("\r\n", "\n")
    return {"content": document["content"].removesuffix(document["body"]) + body}


_ONWARD = {"DeleteAgent": lambda visit: f"/playbooks/{visit.outcome.payload['playbook']['id']}"}
pages = [Page("/agents/{id}", agent, _ONWARD, completes={"StartBacktest": _draft})]
