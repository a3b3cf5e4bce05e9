"""The pipeline: every deal, with its qualification as a heat map."""

from starlette.responses import Response

from app.console.page_requests import Data, Page, PageRequest, present

_COLUMNS = ("stage", "amount", "close_date")
_MOST_HEAT = 12
_SORTS = {"name": "NAME", "seller": "SELLER", "activity": "LAST_ACTIVITY"}


async def pipeline(visit: PageRequest) -> Response:
    asked = visit.asked
    playbook_id = asked.get("playbook", visit.frame["workspace"]["defaultPlaybook"]["id"])
    known = await visit.query("PipelineColumns", playbookId=playbook_id)
    fields = {field["key"]: field for field in present(known["playbook"], "playbook")["fields"]}
    columns = [fields[key] for key in _COLUMNS if key in fields]
    judged = [field for field in fields.values() if field["rubric"]]
    heat = ([field for field in judged if field["rubric"]["needsBuyerEvidence"]] or judged)[:_MOST_HEAT]
    heat_keys = [field["key"] for field in heat]
    order = asked.get("sort", "-amount" if "amount" in fields else "name")
    data = await visit.query(
        "Pipeline",
        filter=_filter(asked),
        sort=_sort(order, heat_keys),
        after=asked.get("after"),
        keys=[field["key"] for field in columns] + heat_keys,
    )
    return visit.page(
        "pipeline.html",
        **known,
        **data,
        columns=columns,
        heat=heat,
        order=order,
        options=fields.get("stage", {}).get("options", ()),
        bars=_bars(data["pipeline"]["stages"]),
        live=visit.live(),
    )


def _filter(asked: dict[str, str]) -> Data:
    tests: list[Data] = [{"key": "stage", "in": [asked["stage"]]}] if "stage" in asked else []
    if "gap" in asked:
        tests.append({"key": asked["gap"], "signals": ["RED", None]})
    return {
        "search": asked.get("search"),
        "sellerId": asked.get("seller"),
        "playbookId": asked.get("playbook"),
        "closed": None
        if "stage" in asked
        else {"closed": True, "all": None}.get(asked.get("show", ""), False),
        "fields": tests,
    }


def _sort(order: str, signal_keys: list[str]) -> Data:
    key, descending = order.removeprefix("-"), order.startswith("-")
    if key in _SORTS:
        return {"by": _SORTS[key], "descending": descending}
    return {
        "by": "FIELD_SIGNAL" if key in signal_keys else "FIELD_VALUE",
        "fieldKey": key,
        "descending": descending,
    }


def _bars(stages: list[Data]) -> list[Data]:
    """A stage's bar has a piece for each currency, at face value, since there are no exchange rates."""
    shown = [stage for stage in stages if stage["count"] or not stage["closed"]]
    sizes = [[max(float(total["amount"]), 0) for total in stage["totals"]] for stage in shown]
    longest = max([1, *map(sum, sizes)])
    return [
        stage | {"pieces": [size * 100 / longest for size in pieces]}
        for stage, pieces in zip(shown, sizes, strict=True)
    ]


pages = [
    Page("/", pipeline, then={"CreateDeal": lambda visit: f"/deals/{visit.outcome.payload['deal']['id']}"})
]
