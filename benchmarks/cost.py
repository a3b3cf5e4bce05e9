"""What an event costs in model calls, beside the usual design: python -m benchmarks.cost

A real server at default settings takes mail through its API and runs the default playbook against the tests'
model server, which counts tokens and cache hits by the API's rules. The prices are simulated, not bills.
"""

import asyncio
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC
from statistics import mean
from typing import Any

import httpx2

from app.wiring import Application
from benchmarks import cost_baseline
from benchmarks.cost_workload import FIRST_FACT, email, work
from domain.agents.markup import event_markup
from domain.services.deals.contexts import timeline_of
from tests.conftest import new_team, opened
from tests.model_server import ModelRequest, ModelServer, call
from tests.support.client import Client, eventually, of_kind
from tests.support.processes import Server, environment, new_database

SIZES = (10, 100, 1_000)
WINDOW = 25  # the last events, sent one by one: more than lie between two steps of the timeline's cut
BURST = 20
FINISH = call("finish", summary="Done.")


@dataclass(frozen=True)
class Cost:
    calls: float
    input_usd: float
    total_usd: float

    @staticmethod
    def of(requests: Sequence[ModelRequest], events: int = 1) -> "Cost":
        return Cost(
            len(requests) / events,
            sum(request.input_cost_usd for request in requests) / events,
            sum(request.usage.cost_usd for request in requests) / events,
        )


@dataclass(frozen=True)
class Measured:
    """Of one deal. The baselines are for its last event."""

    cold: list[Cost]  # of each event in the window
    uncached_baseline: Cost
    cached_baseline: Cost
    events_shown: int
    refused_writes: int
    first_fact_quoted: bool


async def measure(app: Application, team: Client, model: ModelServer, size: int, window: int) -> Measured:
    deal, numbers = await _deal_before(team, model, size, window)
    cold, refused = [], 0
    for number in numbers:
        model.clear_cache()
        model.requests = []
        refused += len(of_kind(await team.ingest_and_watch(deal, **email(number, size)), "WRITE_REFUSED"))
        cold.append(Cost.of(model.requests))
    ours = model.requests
    async with app.store.read(team.workspace_id) as reader:
        timeline = [event_markup(event, UTC) for event in await timeline_of(reader, deal)]
    uncached = Cost.of(await cost_baseline.handle_event(model, ours, timeline, caching=False))
    cached = Cost.of(await cost_baseline.handle_event(model, ours, timeline, caching=True))
    shown = ours[0].text.count("<event n=")
    return Measured(cold, uncached, cached, shown, refused, await _quotes_first_fact(team, model, deal, size))


async def measure_warm(team: Client, model: ModelServer, size: int, window: int) -> Cost:
    """The mean when each event comes within the cache's five minutes of the one before."""
    deal, numbers = await _deal_before(team, model, size, window)
    model.requests = []
    for number in numbers:
        await team.ingest_and_watch(deal, **email(number, size))
    return Cost.of(model.requests, len(numbers))


async def runs_for_a_burst(team: Client, model: ModelServer) -> int:
    model.reset()
    gate, deal = model.gate(), await team.new_deal()

    async def held(request: ModelRequest) -> list[Any]:
        await gate.wait()
        return [*work(request), FINISH]

    model.script = held
    for number in range(1, BURST + 1):
        await team.ingest(deal, **email(number, BURST))
        await gate.reached()
    gate.open()
    return await _runs_once_idle(team, deal)


async def _deal_before(team: Client, model: ModelServer, size: int, window: int) -> tuple[str, range]:
    """A deal whose agents have read all but the last `window` of its mail, and the numbers of those."""
    model.reset()
    model.script = lambda request: [*work(request), FINISH]
    deal, first = await team.new_deal(), max(size - window, 0) + 1
    for start in range(1, first, 200):
        batch = [email(n, size) | {"dealId": deal} for n in range(start, min(start + 200, first))]
        await team.do("ingestEvents", events=batch)
    await _runs_once_idle(team, deal)
    return deal, range(first, size + 1)


async def _runs_once_idle(team: Client, deal: str) -> int:
    async def idle() -> list[int]:
        runs = (await team.deal(deal, "runs(first: 200) { nodes { status } }"))["runs"]["nodes"]
        return [len(runs)] if all(run["status"] not in ("QUEUED", "RUNNING") for run in runs) else []

    return (await eventually(idle, 300))[0]


async def _quotes_first_fact(team: Client, model: ModelServer, deal: str, size: int) -> bool:
    """The scripted agent knows only what to look for, and quotes whatever the search returns."""

    def script(request: ModelRequest) -> list[Any]:
        if request.agent != "strategist" or request.turn > 1:
            return [FINISH]
        if request.turn == 0:
            return [call("search_timeline", query="When does their lease end?")]
        found = request.results[0][0].partition('side="buyer">')[2].partition(".")[0]
        return [
            call("update_fields", updates=[{"key": "risks", "value": "A lease", "quotes": [found]}]),
            FINISH,
        ]

    model.script = script
    await team.ingest_and_watch(deal, **email(size + 1, size + 1))
    return [item["quote"] for item in (await team.fields(deal))["risks"]["evidence"]] == [FIRST_FACT]


def targets(at_100: Measured, at_1000: Measured, burst_runs: int) -> list[tuple[str, float, bool]]:
    """Each with its figure, and whether it is met."""
    ours, agents = at_100.cold[-1], 4
    calls = mean(cost.calls for cost in (*at_100.cold, *at_1000.cold)) / agents
    to_uncached = ours.input_usd / at_100.uncached_baseline.input_usd
    to_cached = ours.input_usd / at_100.cached_baseline.input_usd
    growth = max(cost.total_usd for cost in at_1000.cold) / ours.total_usd
    refused = at_100.refused_writes + at_1000.refused_writes
    return [
        ("model calls for each agent, and none for dispatch: 1", calls, calls == 1 and not refused),
        ("events shown at 100: all", at_100.events_shown, at_100.events_shown == 100),
        ("input cost at 100, against the uncached baseline: at most 0.25", to_uncached, to_uncached <= 0.25),
        ("input cost at 100, against the cached baseline: at most 0.5", to_cached, to_cached <= 0.5),
        ("the dearest event near 1,000, against the 100th: at most 1.2", growth, growth <= 1.2),
        (
            "facts from the first of 1,000 found and quoted: 1",
            at_1000.first_fact_quoted,
            at_1000.first_fact_quoted,
        ),
        (f"runs for a burst of {BURST} events: 2", burst_runs, burst_runs == 2),
    ]


async def main() -> bool:
    with (
        tempfile.TemporaryDirectory() as folder,
        ModelServer() as model,
        new_database(folder) as url,
        Server(environment(url, model), folder) as server,
    ):
        async with opened(url) as app, httpx2.AsyncClient(timeout=120, trust_env=False) as http:
            print("USD for one event, at simulated prices\n")
            print(f"{'emails':>6}  {'design':<34}{'calls':>6}{'input':>9}{'total':>9}")
            deals = {}
            for size in SIZES:
                deal = deals[size] = await measure(
                    app, await new_team(app, http, server), model, size, WINDOW
                )
                rows = {
                    "usual design, no caching": deal.uncached_baseline,
                    "usual design, automatic caching": deal.cached_baseline,
                    "Dealwright, cold cache": deal.cold[-1],
                    "Dealwright, warm cache (mean)": await measure_warm(
                        await new_team(app, http, server), model, size, WINDOW
                    ),
                }
                for design, cost in rows.items():
                    print(
                        f"{size:>6}  {design:<34}{cost.calls:>6g}{cost.input_usd:>9.4f}{cost.total_usd:>9.4f}"
                    )
            results = targets(
                deals[100], deals[1_000], await runs_for_a_burst(await new_team(app, http, server), model)
            )
    print()
    for target, figure, is_met in results:
        print(f"{'met' if is_met else 'MISSED':<7}{figure:>6.3g}  {target}")
    return all(is_met for _, _, is_met in results)


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main()) else 1)
