"""From an event to its updates, through the real SDK and a model server that answers at once."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Sequence
from itertools import cycle, islice
from statistics import median
from time import perf_counter
from typing import Any

from benchmarks.figures import Line, column_table, cpu_seconds, judged, p95, shown
from benchmarks.sites import Site, open_deals, served
from tests.model_server import ModelServer, Say, call
from tests.support.client import BUYER, Client

_ONE_BY_ONE, _AT_ONCE, _ON_LONG_DEALS, _LOCALLY = 60, 120, 8, 30
_RUNS_A_SECOND = {"PostgreSQL": 20, "SQLite": 10}
_PAIN, _BUDGET = "month-end close takes us twelve days", "a budget of $90,000"
_INGEST = "mutation ($input: IngestEventInput!) { ingestEvent(input: $input) { userErrors { message } } }"
_UPDATES = "subscription ($after: String) { agentRuns(after: $after) { kind message change { key text } } }"
_ASK = 'subscription ($id: ID!) { askDeal(dealId: $id, question: "What is the budget?") { text } }'


class _Model:
    """Each of a note's three agents writes something and finishes, in one turn."""

    def __init__(self) -> None:
        self.asked_at: list[float] = []

    def __call__(self, request: Any) -> list[Any]:
        self.asked_at.append(perf_counter())
        if request.agent is None:
            return [Say("It is $90,000.")]
        unique = secrets.token_hex(12)
        amount = {"key": "amount", "value": 90_000, "quotes": [_BUDGET]}
        pain = {"key": "meddpicc_identify_pain", "value": unique, "signal": "green", "quotes": [_PAIN]}
        writes = {
            "crm-updater": [call("update_fields", updates=[amount])],
            "strategist": [
                call("update_fields", updates=[pain]),
                call("write_document", name="overview", content=f"# Assessment\n\n{unique}"),
            ],
            "next-steps": [call("create_task", description=f"Send {unique}")],
        }
        return [*writes[request.agent], call("finish", summary="Done")]


class _Watcher:
    def __init__(self, client: Client, updates: AsyncIterator[Any], model: _Model) -> None:
        self.pid = client.server.process.pid
        self._line, self._updates, self._model = Line(client), updates, model

    async def ingest(self, deal_id: str) -> float:
        passage = {"author": BUYER, "text": f"Our {_PAIN}. We have {_BUDGET} for this."}
        return await self._line.graphql(
            _INGEST, input={"dealId": deal_id, "kind": "NOTE", "passages": [passage]}
        )

    async def until_finished(self, runs: int) -> list[float]:
        """When each agent's end was heard."""
        heard = []
        while runs:
            update = await anext(self._updates)
            if update["kind"] == "AGENT_FINISHED":
                heard.append(perf_counter())
            elif update["kind"] == "RUN_FINISHED":
                assert update["message"] == "Run succeeded", update
                runs -= 1
        return heard

    async def one_by_one(self, deal_ids: Sequence[str]) -> tuple[Sequence[float], ...]:
        """In ms: to the acknowledgement, to the first request, from the last reply to its update, and in all."""
        samples, asked_at = [], self._model.asked_at
        for deal_id in deal_ids:
            asked_at.clear()
            sent = perf_counter()
            acknowledged = await self.ingest(deal_id)
            heard = (await self.until_finished(1))[-1]
            spans = (asked_at[0] - sent, heard - asked_at[-1], heard - sent)
            samples.append((acknowledged, *(1000 * span for span in spans)))
            await asyncio.sleep(0.03)  # the queue's own bookkeeping ends, and the server is idle again
        return tuple(zip(*samples, strict=True))

    async def at_once(self, deal_ids: Sequence[str]) -> tuple[float, float]:
        """Runs a second, and the server's CPU ms for each. Ingesting and delivering updates are included."""
        started, cpu = perf_counter(), cpu_seconds(self.pid)
        finished = asyncio.create_task(self.until_finished(len(deal_ids)))
        for deal_id in deal_ids:
            await self.ingest(deal_id)
        await finished
        return len(deal_ids) / (perf_counter() - started), 1000 * (cpu_seconds(self.pid) - cpu) / len(
            deal_ids
        )


async def _answer_time(client: Client, deal_id: str) -> float:
    async with client.subscribe(_ASK, id=deal_id) as parts:
        started = perf_counter()
        assert [part async for part in parts]
        return 1000 * (perf_counter() - started)


async def _column(site: Site) -> dict[str, str]:
    script = _Model()
    with ModelServer() as model:
        model.script = script
        async with served(site, worker=True, model=model) as client:
            for deal_id in site.long_deal_ids:
                await client.do("setFieldValue", dealId=deal_id, key="stage", value="discovery")
            ids = iter(await open_deals(client, 3 + _ONE_BY_ONE + _AT_ONCE + _LOCALLY))
            async with client.subscribe(_UPDATES, after=await _cursor(client)) as updates:
                watcher = _Watcher(client, updates, script)
                await watcher.one_by_one([*islice(ids, 3), *site.long_deal_ids])  # the agents catch up
                acknowledged, asked, heard, whole = await watcher.one_by_one([*islice(ids, _ONE_BY_ONE)])
                long = await watcher.one_by_one([*islice(cycle(site.long_deal_ids), _ON_LONG_DEALS)])
                script.asked_at.clear()
                rate, cpu = await watcher.at_once([*islice(ids, _AT_ONCE)])
                assert len(script.asked_at) == 3 * _AT_ONCE, len(script.asked_at)
            answers = [await _answer_time(client, deal_id) for deal_id in site.deal_ids[:5]]
            long_answers = [await _answer_time(client, site.long_deal_ids[0]) for _ in range(5)]
    async with (
        served(site, worker=True) as client,
        client.subscribe(_UPDATES, after=await _cursor(client)) as updates,
    ):
        watcher = _Watcher(client, updates, script)
        await watcher.at_once([next(ids)])
        local_rate, _ = await watcher.at_once(list(ids))
    return {
        "Ingest acknowledged, p95 ms (at most 15)": judged(p95(acknowledged), most=15),
        "Event to first model request, p95 ms (75)": judged(p95(asked), most=75),
        "Model's reply to subscriber, p95 ms (75)": judged(p95(heard), most=75),
        "Event to end of run, median ms": shown(median(whole)),
        "Runs a second (20 on PostgreSQL, 10 on SQLite)": judged(rate, least=_RUNS_A_SECOND[site.database]),
        "Server CPU a run, ms": shown(cpu),
        "Runs a second, local engine": shown(local_rate),
        "askDeal, median ms": shown(median(answers)),
        "1,000 events: to first model request, median ms": shown(median(long[1])),
        "1,000 events: to end of run, median ms": shown(median(long[3])),
        "1,000 events: askDeal, median ms": shown(median(long_answers)),
    }


async def _cursor(client: Client) -> str:
    return str((await client.query("{ runCursor }"))["runCursor"])


async def measure(sites: Sequence[Site]) -> None:
    await column_table("Three-agent runs", sites, _column)
