"""The command line, start-up included."""

import asyncio
from collections.abc import Sequence
from statistics import median
from time import perf_counter

import httpx2

from benchmarks.figures import column_table, cpu_seconds, judged, megabytes, shown
from benchmarks.sites import Site
from tests.model_server import ModelServer
from tests.support.processes import Server, dealwright

_IDLE_SECONDS = 2


def _seconds(site: Site, *arguments: object) -> float:
    started = perf_counter()
    dealwright(*arguments, env=site.environment(), cwd=site.folder)
    return perf_counter() - started


async def _server(site: Site, model: ModelServer | None) -> tuple[float, float, float]:
    """The seconds until it answers, then its memory in MB and the percentage of a core that it uses when idle."""
    async with httpx2.AsyncClient(trust_env=False) as http:
        started = perf_counter()
        with Server(site.environment(model), site.folder) as server:
            (await http.get(f"{server.url}/healthz")).raise_for_status()
            ready, pid = perf_counter() - started, server.process.pid
            before = cpu_seconds(pid)
            await asyncio.sleep(_IDLE_SECONDS)
            return ready, megabytes(pid), 100 * (cpu_seconds(pid) - before) / _IDLE_SECONDS


async def _column(site: Site) -> dict[str, str]:
    column = {
        "`--help`, s (at most 0.3)": judged(median(_seconds(site, "--help") for _ in range(5)), most=0.3)
    }
    with ModelServer() as model:
        for engine, given in (("local", None), ("anthropic", model)):
            ready, memory, cpu = await _server(site, given)
            column[f"`serve`, {engine} engine: ready, s (2.5)"] = judged(ready, most=2.5)
            column[f"`serve`, {engine} engine: idle memory, MB (150)"] = judged(memory, most=150)
    column["`serve`: idle CPU, % of a core"] = shown(cpu)
    folder = site.folder / f"playbook-{site.database}"
    commands: dict[str, list[object]] = {
        "token": ["token"],
        "doctor": ["doctor"],
        "playbook pull": ["playbook", "pull", folder],
        "playbook push": ["playbook", "push", folder],
        "backtest --estimate": ["backtest", folder / "subagents/strategist.md", "--dry-run", "--estimate"],
        "export deals.csv": ["export", folder.with_suffix(".csv")],
    }
    return column | {
        f"`{name}`, s": shown(_seconds(site, *arguments)) for name, arguments in commands.items()
    }


async def measure(sites: Sequence[Site]) -> None:
    await column_table("Command", sites, _column)
