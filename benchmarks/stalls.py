"""How the API answers while the same process imports a large file, or runs the local engine."""

import asyncio
import base64
import random
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.figures import Line, p95, shown, table
from benchmarks.import_deals import write_deals
from benchmarks.imports import write_mailbox
from benchmarks.sites import Site, open_deals, served
from tests.support.client import Client, eventually

_DEALS, _MESSAGES, _RUNS = 5_000, 1_500, 40
_READ = "query ($id: ID!) { deal(id: $id) { name fields { key text } } }"
_WRITE = (
    'mutation ($id: ID!) { createTask(input: {dealId: $id, description: "Call"}) { userErrors { message } } }'
)
_IMPORT = "mutation ($input: ImportFileInput!) { importFile(input: $input) { userErrors { message } } }"
_NOTE = "Our CFO has the final say. We have a budget of $90,000. I will send the plan by Friday. " * 20
_UNFINISHED = "{ runs(first: 1, filter: {statuses: [QUEUED, RUNNING]}) { nodes { id } } }"


async def _beside(work: Callable[[], Awaitable[object]], client: Client, site: Site) -> list[str]:
    """The work's seconds, and the times of the reads and of the writes that were sent meanwhile."""

    async def probe(query: str) -> str:
        line, times = Line(client), list[float]()
        while not working.done() or len(times) < 2:
            times.append(await line.graphql(query, id=random.choice(site.deal_ids)))
            await asyncio.sleep(0.02)
        return " / ".join(map(shown, (median(times), p95(times), max(times))))

    started, working = perf_counter(), asyncio.ensure_future(work())
    probes = asyncio.gather(probe(_READ), probe(_WRITE))
    await working
    return [shown(perf_counter() - started), *await probes]


def _importing(client: Client, path: Path) -> Callable[[], Awaitable[float]]:
    content = base64.b64encode(path.read_bytes()).decode()
    return partial(Line(client).graphql, _IMPORT, input={"filename": path.name, "contentBase64": content})


async def _run_locally(client: Client, deal_ids: Sequence[str]) -> None:
    async def finished() -> bool:
        await asyncio.sleep(0.2)
        return not (await client.query(_UNFINISHED))["runs"]["nodes"]

    for deal_id in deal_ids:
        await client.ingest(deal_id, _NOTE)
    await eventually(finished)


async def measure(sites: Sequence[Site]) -> None:
    rows = {}
    for site in sites[::2]:
        write_deals(deals := site.folder / "deals.csv", _DEALS)
        write_mailbox(mail := site.folder / "mail.mbox", _MESSAGES)
        async with served(site, worker=True) as client:
            ids = await open_deals(client, 1 + _RUNS)
            await _run_locally(client, ids[:1])
            rows[f"{site.database}: nothing"] = await _beside(partial(asyncio.sleep, 1), client, site)
            running = partial(_run_locally, client, ids[1:])
            rows[f"{site.database}: {_RUNS} local runs"] = await _beside(running, client, site)
        async with served(site, worker=False) as client:
            for name, path in ((f"{_MESSAGES:,} mails", mail), (f"{_DEALS:,} deals", deals)):
                rows[f"{site.database}: importing {name}"] = await _beside(
                    _importing(client, path), client, site
                )
    table("The API during", ["Its seconds", "Read: median / p95 / most, ms", "Write"], rows)
