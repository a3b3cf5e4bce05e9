"""kill -9 at random moments, while events keep coming."""

import asyncio
import random
from contextlib import AsyncExitStack

import pytest

from domain.deals.changes import Change
from domain.runs.runs import Run, RunStatus
from tests.reliability.traffic import fleet_on, jitter, two_turns
from tests.support.client import eventually
from tests.support.processes import POSTGRES

SIZES = [
    pytest.param(2, 40, 4, id="short"),
    pytest.param(100, 5_000, 250, id="long", marks=pytest.mark.long),
]


@pytest.mark.parametrize(("kills", "events", "deals"), SIZES)
async def test_no_event_is_lost_and_no_write_repeated(
    database_url, tmp_path, http, model, kills, events, deals
):
    """On SQLite the one process dies. On PostgreSQL three workers die in turn, while a client subscribes."""
    rng, model.script = random.Random(8), two_turns(jitter(8, 0.3))
    flags, workers = (["--no-worker"], 3) if POSTGRES else ([], 0)
    async with AsyncExitStack() as stack:
        fleet = await stack.enter_async_context(
            fleet_on(database_url, tmp_path, http, model, *flags, deals=deals, workers=workers)
        )
        victims, heard, restarts, in_flight = fleet.workers or [fleet.server], [], {}, 0
        if POSTGRES:
            cursor = (await fleet.team.query("{ runCursor }"))["runCursor"]
            messages = await stack.enter_async_context(fleet.team.subscribe(after=cursor))
            stack.callback(asyncio.create_task(collect(messages, heard)).cancel)
        stack.push_async_callback(lambda: asyncio.gather(*restarts.values()))

        for number in range(kills):
            victim = victims[number % len(victims)]
            if victim in restarts:
                await restarts.pop(victim)
            sending = asyncio.create_task(fleet.send_some(events // kills, rng, 0.8))
            await asyncio.sleep(rng.uniform(0.1, 1))
            victim.kill()
            in_flight += bool(await fleet.find(Run, status=RunStatus.RUNNING))
            restarts[victim] = asyncio.create_task(asyncio.to_thread(victim.start))
            await sending

        await fleet.check()
        assert fleet.sent.total() == events
        if POSTGRES:
            logged = [(c.kind, c.run_id) for c in await fleet.find(Change) if c.run_id]
            await eventually(lambda: asyncio.sleep(0, len(heard) >= len(logged)))
            assert heard == logged
        runs = len(await fleet.find(Run, status=RunStatus.SUCCEEDED))
        print(f"\n{kills} kills, {in_flight} with runs in flight; {events} events; {runs} runs;", end=" ")
        print(f"{len(model.requests) - 2 * runs} model calls repeated; {len(heard)} messages heard")


async def collect(messages, heard):
    async for update in messages:
        heard.append((update["kind"], update["runId"]))
