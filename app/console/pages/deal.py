"""A deal, in tabs, and the sources that its quotes open."""

import json
from collections.abc import AsyncIterator
from datetime import datetime
from urllib.parse import quote
from zoneinfo import ZoneInfo

from starlette.datastructures import FormData
from starlette.responses import RedirectResponse, Response, StreamingResponse

from app.console.page_requests import Data, Page, PageRequest, present
from app.console.rendering import HEADERS

_MOST_DAYS = 14
_MOST_SIGNALS = 100


async def _deal(visit: PageRequest, operation: str, **variables: object) -> Data:
    deal: Data | None = (await visit.query(operation, id=visit.ids["id"], **variables))["deal"]
    return present(deal, "deal")


async def _tab(visit: PageRequest, tab: str, **values: object) -> Response:
    shared = await visit.query("Deal", id=visit.ids["id"])
    live = visit.live(present(shared["deal"], "deal")["id"])
    return visit.page(f"deal/{tab}.html", **{"answer": None} | shared | values, tab=tab.title(), live=live)


async def overview(visit: PageRequest, answer: Data | None = None) -> Response:
    data = await _deal(visit, "DealOverview")
    layout, held = data["playbook"]["layout"], {field["key"]: field for field in data["fields"]}
    top_row = [slot and held[slot["key"]] for slot in layout["topRow"]]
    sections = [(one["title"], [held[field["key"]] for field in one["fields"]]) for one in layout["sections"]]
    placed = {field["key"] for _, fields in [("", top_row), *sections] for field in fields if field}
    sections.append(("Other fields", [field for key, field in held.items() if key not in placed]))
    return await _tab(visit, "overview", **data, top_row=top_row, sections=sections, answer=answer)


async def assessment(visit: PageRequest) -> Response:
    return await _tab(
        visit, "assessment", **await _deal(visit, "DealAssessment", agentId=visit.asked.get("agent"))
    )


async def signals(visit: PageRequest) -> Response:
    definitions = (await _deal(visit, "JudgedFields"))["playbook"]["fields"]
    keys = [field["key"] for field in definitions if field["rubric"]][:_MOST_SIGNALS]
    fields = (await _deal(visit, "DealSignals", keys=keys))["fields"]
    zone = ZoneInfo(visit.frame["workspace"]["timezone"])
    for field in fields:
        for change in field["history"]["nodes"]:
            change["day"] = datetime.fromisoformat(change["at"]).astimezone(zone).date().isoformat()
    days = sorted({change["day"] for field in fields for change in field["history"]["nodes"]})[-_MOST_DAYS:]
    return await _tab(visit, "signals", fields=fields, days=days)


async def drafts(visit: PageRequest) -> Response:
    documents = (await _deal(visit, "DealDocuments"))["documents"]
    return await _tab(
        visit, "drafts", documents=[d for d in documents if not d["path"].endswith("/overview.md")]
    )


async def timeline(visit: PageRequest) -> Response:
    return await _tab(visit, "timeline", **await _deal(visit, "DealTimeline", after=visit.asked.get("after")))


async def history(visit: PageRequest) -> Response:
    deal = await _deal(visit, "FieldHistory", key=visit.ids["key"], after=visit.asked.get("after"))
    return visit.page(
        "deal/history.html", deal=deal, field=present(next(iter(deal["fields"]), None), "field")
    )


async def source(visit: PageRequest) -> Response:
    event = present((await visit.query("Source", id=visit.ids["id"]))["event"], "event")
    return visit.page("deal/source.html", event=event)


async def ask(visit: PageRequest) -> Response:
    """The script gets the answer as it grows. Without it, the page comes when the answer is whole."""
    question = str((await visit.form()).get("question", "")) if visit.request.method == "POST" else ""
    if not question:  # any other form on the answer's page belongs to the deal's
        return RedirectResponse(f"/deals/{quote(visit.ids['id'])}", 307)
    if not visit.enhanced:
        return await overview(visit, [answer async for answer in _answers(visit, question)][-1])
    drawn = (visit.render("deal/answer.html", answer=answer) async for answer in _answers(visit, question))
    events = (f"data: {json.dumps(html)}\n\n" async for html in drawn)
    return StreamingResponse(events, headers=HEADERS, media_type="text/event-stream")


async def _answers(visit: PageRequest, question: str) -> AsyncIterator[Data]:
    parts: list[Data] = []
    yield {"question": question, "parts": parts, "whole": False}
    async for message in visit.subscribe("Ask", id=visit.ids["id"], question=question):
        errors = message.get("errors")
        part = {"kind": "ERROR", "text": errors[0]["message"]} if errors else message["data"]["askDeal"]
        if part["kind"] == "TEXT" and parts and parts[-1]["kind"] == "TEXT":
            parts[-1]["text"] += part["text"]
        else:
            parts.append(part)
        if part["kind"] != "TEXT" or any(end in part["text"] for end in ".\n"):  # a sentence at a time
            yield {"question": question, "parts": parts, "whole": False}
    yield {"question": question, "parts": parts, "whole": True}


async def _speaker(_: PageRequest, form: FormData) -> Data:
    key, _colon, value = str(form.get("speaker", "")).partition(":")
    return {"email" if key == "email" else "name": value or None}


async def _in_our_zone(visit: PageRequest, form: FormData) -> Data:
    """A browser sends a time without an offset."""
    zone = ZoneInfo((await visit.query("Frame"))["workspace"]["timezone"])
    try:
        return {"at": datetime.fromisoformat(str(form.get("at"))).replace(tzinfo=zone).isoformat()}
    except ValueError:  # the API then says what is wrong with it
        return {}


_THEN = {"DeleteDeal": lambda _: "/"}
_COMPLETES = {"CorrectSide": _speaker, "ScheduleTask": _in_our_zone}
pages = [
    Page("/deals/{id}", overview, _THEN, _COMPLETES),
    *(
        Page(f"/deals/{{id}}/{tab.__name__}", tab, _THEN, _COMPLETES)
        for tab in (assessment, signals, drafts, timeline)
    ),
    Page("/deals/{id}/ask", ask, reads_form=True),
    Page("/deals/{id}/fields/{key}", history),
    Page("/events/{id}", source),
]
