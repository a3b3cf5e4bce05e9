"""Races Dealwright against three Node servers on the same PostgreSQL tables, by each server's CPU time.

    .ci/with-postgres python -m benchmarks.race [--deals 20000]

Every server is one process, checks the token in the database on each request, and caches no response.
PostgreSQL's own CPU time is not counted. It needs Linux and Node.
Dealwright lets concurrent requests share a statement: set CONNECTIONS=1 to see it without that.
"""

import argparse
import asyncio
import json
import os
import random
import statistics
import subprocess
import tempfile
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import psycopg
import websockets

from app.settings import Settings
from app.wiring import Application, application
from benchmarks.figures import cpu_seconds
from benchmarks.seed import Seeded, seed
from domain.deals.changes import Change, ChangeKind
from domain.services.workspaces.workspaces import create_user
from domain.workspaces.users import Role
from persistence.queries.pages import encode_cursor
from tests.support import npm
from tests.support.processes import POSTGRES, Server, environment, new_database

CASES = ("board", "overview", "updates")
HERE = Path(__file__).parent
CONNECTIONS = int(os.environ.get("CONNECTIONS", 8))
UPDATES = 60  # in a round
SUBSCRIBERS = 500
OURS = "Dealwright"

Variables = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Racer:
    name: str
    pid: int
    port: int


@contextmanager
def peer(name: str, database_url: str) -> Iterator[Racer]:
    env = os.environ | {"DATABASE_URL": database_url, "NODE_ENV": "production"}
    with subprocess.Popen(
        ["node", HERE / f"peers/{name.lower()}.js"], env=env, stdout=subprocess.PIPE
    ) as node:
        try:
            assert node.stdout
            yield Racer(name, node.pid, int(node.stdout.readline()))
        finally:
            node.kill()


def operation(name: str) -> str:
    return (HERE / f"operations/{name}.graphql").read_text()


async def ask(racer: Racer, token: str, query: str, each: list[Variables], status: int = 200) -> list[bytes]:
    """A bare client, so that the server is kept busy."""
    waiting, answers = list(enumerate(each)), [b""] * len(each)

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", racer.port)
        while waiting:
            index, variables = waiting.pop()
            body = json.dumps({"query": query, "variables": variables})
            writer.write(
                f"POST /graphql HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
                f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            assert int(head.split()[1]) == status, (racer.name, head)
            answers[index] = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        writer.close()

    await asyncio.gather(*(client() for _ in range(CONNECTIONS)))
    return answers


async def race_reads(
    racers: list[Racer], token: str, name: str, variables: Callable[[], Variables], requests: int, rounds: int
) -> None:
    query, sample = operation(name), [variables() for _ in range(30)]
    expected = list(map(json.loads, await ask(racers[0], token, query, sample)))
    assert all(list(answer) == ["data"] for answer in expected), expected[0]
    for racer in racers:
        await ask(racer, "dw_wrong", query, sample[:1], status=401)
        await ask(racer, token, query, [variables() for _ in range(3 * requests)])  # for the JIT compilers
        assert list(map(json.loads, await ask(racer, token, query, sample))) == expected, racer.name
    costs: dict[str, list[float]] = {racer.name: [] for racer in racers}
    for _ in range(rounds):
        each = [variables() for _ in range(requests)]
        for racer in random.sample(racers, len(racers)):
            before = cpu_seconds(racer.pid)
            answers = await ask(racer, token, query, each)
            costs[racer.name].append((cpu_seconds(racer.pid) - before) / requests * 1e3)
            assert not any(b'"errors"' in answer for answer in answers), racer.name
    report(f"{name}, ms a request", costs)


@asynccontextmanager
async def subscribers(racer: Racer, tokens: list[str]) -> AsyncIterator[list[Any]]:
    async with AsyncExitStack() as stack:
        sockets = []
        for token in tokens:
            connecting = websockets.connect(
                f"ws://127.0.0.1:{racer.port}/graphql",
                subprotocols=[websockets.Subprotocol("graphql-transport-ws")],
                ping_interval=None,
                max_queue=None,
                proxy=None,
            )
            sockets.append(socket := await stack.enter_async_context(connecting))
            await socket.send(json.dumps({"type": "connection_init", "payload": {"authorization": token}}))
            await socket.recv()
            await socket.send(
                json.dumps({"type": "subscribe", "id": "1", "payload": {"query": operation("updates")}})
            )
        await asyncio.sleep(1)
        yield sockets


async def race_updates(
    racers: list[Racer], app: Application, seeded: Seeded, tokens: list[str], rounds: int
) -> None:
    """Both servers hear the same commits, and deliver each before the next is made."""

    async def deliver(sockets: list[Any], together: int) -> list[Any]:
        received = [[await socket.recv() for _ in range(together)] for socket in sockets]
        assert all(each == received[0] for each in received)
        return list(map(json.loads, received[0]))

    async with AsyncExitStack() as stack:
        groups = [await stack.enter_async_context(subscribers(racer, tokens)) for racer in racers]
        for together in (1, 6):
            costs: dict[str, list[float]] = {racer.name: [] for racer in racers}
            for _ in range(1 + rounds):  # the first warms up
                before = [cpu_seconds(racer.pid) for racer in racers]
                for _ in range(UPDATES // together):
                    await commit_updates(app, seeded, together)
                    ours, theirs = [await deliver(sockets, together) for sockets in groups]
                    assert ours == theirs, (ours, theirs)
                for racer, start in zip(racers, before, strict=True):
                    costs[racer.name].append((cpu_seconds(racer.pid) - start) / UPDATES / len(tokens) * 1e6)
            title = f"{len(tokens)} users subscribed, updates {together} to a commit, µs a delivered message"
            report(title, {name: each[1:] for name, each in costs.items()})


async def commit_updates(app: Application, seeded: Seeded, count: int) -> None:
    deal_id = random.choice(seeded.deal_ids)
    async with app.store.system_write(seeded.admin.workspace_id, deal_id) as tx:
        for old in random.sample(await tx.field_values.find(deal_id=deal_id), count):
            new, message = replace(old, revision=old.revision + 1), f"Wrote {old.key}"
            tx.log(
                Change(
                    ChangeKind.FIELD_WRITTEN, message, old, new, old.key, old.writer, deal_id, run_id="run_1"
                )
            )


def report(title: str, costs: dict[str, list[float]]) -> None:
    print(f"{title}: median (least to most)")
    for name, each in costs.items():
        ratio = statistics.median(theirs / ours for theirs, ours in zip(each, costs[OURS], strict=True))
        comparison = "" if name == OURS else f"   {ratio:.2f} times ours"
        print(
            f"  {name:11}{statistics.median(each):7.2f} ({min(each):.2f} to {max(each):.2f}){comparison}",
            flush=True,
        )


async def race(app: Application, ours: Racer, deals: int, rounds: int, only: list[str]) -> None:
    url, seeded = app.settings.database_url, await seed(app, deals)
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("VACUUM ANALYZE")
    keys = random.sample(list(seeded.playbook.fields), 12)

    def page() -> Variables:
        return {"after": encode_cursor([random.choice(seeded.deal_ids[:-51])]), "keys": keys}

    with peer("Yoga", url) as yoga, peer("Mercurius", url) as mercurius:
        racers = [ours, yoga, mercurius]
        if "board" in only:
            await race_reads(racers, seeded.token, "board", page, 300, rounds)
        if "overview" in only:
            await race_reads(
                racers,
                seeded.token,
                "overview",
                lambda: {"id": random.choice(seeded.deal_ids)},
                1_000,
                rounds,
            )
    if "updates" not in only:
        return
    users = [
        await create_user(app.ports, seeded.admin, "A reader", f"reader{n}@seller.example", Role.VIEWER)
        for n in range(SUBSCRIBERS)
    ]
    with peer("graphql-ws", url) as node:
        await race_updates([ours, node], app, seeded, [token for _, token in users], rounds)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2_000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=CASES, default=CASES)
    arguments = parser.parse_args()
    if not POSTGRES:
        parser.error("Run it under .ci/with-postgres, or set DEALWRIGHT_TEST_POSTGRES.")
    await asyncio.to_thread(npm.installed, HERE / "peers")
    with tempfile.TemporaryDirectory() as folder, new_database(folder) as url:
        env = environment(url, limits__requests_per_second=1_000_000)
        with Server(env, folder, ("serve", "--port", "0", "--no-worker")) as server:
            ours = Racer(OURS, server.process.pid, int(server.url.rpartition(":")[2]))
            async with application(Settings(_env_file=None, database_url=url)) as app:
                await race(app, ours, arguments.deals, arguments.rounds, arguments.only)


if __name__ == "__main__":
    asyncio.run(main())
