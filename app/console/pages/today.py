"""What needs a person today, across deals."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from starlette.responses import Response

from app.console.page_requests import Page, PageRequest


async def today(visit: PageRequest) -> Response:
    viewer, workspace = visit.frame["viewer"], visit.frame["workspace"]
    sells = bool((await visit.query("OwnDeals", sellerId=viewer["id"]))["deals"]["nodes"])
    own = sells and "everyone" not in visit.asked
    midnight = datetime.fromisoformat(workspace["today"]).replace(tzinfo=ZoneInfo(workspace["timezone"]))
    data = await visit.query(
        "Today",
        deals={"closed": False, "sellerId": viewer["id"] if own else None},
        since=midnight.isoformat(),
        before=(midnight + timedelta(days=14)).isoformat(),
        **{name: visit.asked.get(name) for name in ("tasksAfter", "movesAfter", "proposalsAfter")},
    )
    return visit.page("today.html", **data, sells=sells, own=own, live=visit.live())


pages = [Page("/today", today)]
