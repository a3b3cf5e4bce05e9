"""What an event costs in model calls, beside the usual design: python -m benchmarks.cost

A real server at default settings takes mail and calls through its API and runs the default playbook against
the tests' model server, which counts tokens and cache hits by the API's rules. The prices are simulated, not bills.
"""

import asyncio
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import httpx2

from app.wiring import Application
from benchmarks import cost_baseline
from benchmarks.cost_workload import CALL_EVERY, FIRST_FACT, event, thinking, work
from domain.services.deals.contexts import timeline_of
from tests.conftest import new_team, opened
from tests.model_server import ModelRequest, ModelServer, call
from tests.support.client import Client, eventually
from tests.support.processes import Server, environment, new_database

SIZES = (10, 100, 1_000)
WINDOW = CALL_EVERY  # the last events, which are sent one by one and measured: nine mails and a call
BURST = 20
FINISH = call("finish", summary="Done.")


@dataclass(frozen=True)
class Cost:
    """The mean for one event."""

    calls: float
    input_usd: float
    total_usd: float

    @staticmethod
    def of(events: Sequence[Sequence[ModelRequest]]) -> "Cost":
        requests = [request for requests in events for request in requests]
        return Cost(
            len(requests) / len(events),
            sum(request.input_cost_usd for request in requests) / len(events),
            sum(request.usage.cost_usd for request in requests) / len(events),
        )


@dataclass(frozen=True)
class Comparison:
    ours: Cost
    baseline: Cost
    calls_for_each_agent: float
    first_fact_quoted: bool

    @property
    def ratio(self) -> float:
        return self.ours.total_usd / self.baseline.total_usd


async def compare(
    app: Application, team: Client, model: ModelServer, size: int, window: int, *, warm: bool
) -> Comparison:
    """Gives both designs a deal's last events. Cold, the cache is emptied before each; warm, it never is.

    One more event goes first, to fill the cache, and is not counted.
    """
    numbers = range(max(size - window, 1), size + 1)
    deal = await _deal_before(team, model, size, numbers[0])
    ours, theirs = [], []
    for number in numbers:
        model.requests = []
        if not warm:
            model.clear_cache()
        await team.ingest_and_watch(deal, **event(number, size))
        ours.append(list(model.requests))
    async with app.store.read(team.workspace_id) as reader:
        timeline = await timeline_of(reader, deal)
    for number, requests in zip(numbers, ours, strict=True):
        if not warm:
            model.clear_cache()
        theirs.append(await cost_baseline.handle_event(model, requests, timeline[:number]))
    calls = sum(map(len, ours)) / sum(len({request.agent for request in requests}) for requests in ours)
    quoted = await _quotes_first_fact(team, model, deal, size)
    return Comparison(Cost.of(ours[1:]), Cost.of(theirs[1:]), calls, quoted)


async def runs_for_a_burst(team: Client, model: ModelServer) -> int:
    model.reset()
    gate, deal = model.gate(), await team.new_deal()

    async def held(request: ModelRequest) -> list[Any]:
        await gate.wait()
        return [*work(request), FINISH]

    model.script = held
    for number in range(1, BURST + 1):
        await team.ingest(deal, **event(number, BURST))
        await gate.reached()
    gate.open()
    return await runs_once_idle(team, deal)


async def _deal_before(team: Client, model: ModelServer, size: int, first: int) -> str:
    """Makes a deal whose agents have read the events before number `first`."""

    def script(request: ModelRequest) -> list[Any]:
        model.thinking_tokens = thinking(request)
        return [*work(request), FINISH]

    model.reset()
    model.script, deal = script, await team.new_deal()
    for start in range(1, first, 200):
        batch = [event(n, size) | {"dealId": deal} for n in range(start, min(start + 200, first))]
        await team.do("ingestEvents", events=batch)
    await runs_once_idle(team, deal)
    return deal


async def runs_once_idle(team: Client, deal: str) -> int:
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
    await team.ingest_and_watch(deal, **event(size + 1, size + 1))
    return [item["quote"] for item in (await team.fields(deal))["risks"]["evidence"]] == [FIRST_FACT]


def targets(cold: Comparison, warm: Comparison, burst_runs: int) -> list[tuple[str, float, bool]]:
    """Gives each target at 100 events, with its figure and whether it is met."""
    calls = max(cold.calls_for_each_agent, warm.calls_for_each_agent)
    return [
        ("total cost against the baseline, cold: at most 0.5", cold.ratio, cold.ratio <= 0.5),
        ("total cost against the baseline, warm: at most 0.5", warm.ratio, warm.ratio <= 0.5),
        ("model calls for each agent, and none for dispatch: 1", calls, calls == 1),
        ("facts from the first event found and quoted: 1", cold.first_fact_quoted, cold.first_fact_quoted),
        (f"runs for a burst of {BURST} events: 2", burst_runs, burst_runs == 2),
    ]


async def main() -> bool:
    with (
        tempfile.TemporaryDirectory() as folder,
        ModelServer() as model,
        new_database(folder) as url,
        Server(environment(url, model) | {"DEALWRIGHT_LIMITS__DAILY_BUDGET_USD": "1000"}, folder) as server,
    ):
        async with opened(url) as app, httpx2.AsyncClient(timeout=120, trust_env=False) as http:
            print("USD for one event, at simulated prices\n")
            print(
                f"{'events':>6}  {'cache':<6}{'design':<12}{'calls':>6}{'input':>9}{'total':>9}{'ratio':>7}"
            )
            results = {}
            for size, cache in product(SIZES, ("cold", "warm")):
                team = await new_team(app, http, server)
                one = results[size, cache] = await compare(
                    app, team, model, size, WINDOW, warm=cache == "warm"
                )
                for design, cost in (("baseline", one.baseline), ("Dealwright", one.ours)):
                    figures = f"{cost.calls:>6.1f}{cost.input_usd:>9.4f}{cost.total_usd:>9.4f}"
                    ratio = cost.total_usd / one.baseline.total_usd
                    print(f"{size:>6}  {cache:<6}{design:<12}{figures}{ratio:>7.2f}")
            burst_runs = await runs_for_a_burst(await new_team(app, http, server), model)
    print()
    checked = targets(results[100, "cold"], results[100, "warm"], burst_runs)
    for target, figure, is_met in checked:
        print(f"{'met' if is_met else 'MISSED':<7}{figure:>6.3g}  {target}")
    return all(is_met for _, _, is_met in checked)


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main()) else 1)
