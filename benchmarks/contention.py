"""Times mixed traffic in a large workspace on PostgreSQL, alone and beside one deal whose transaction is stuck.

    .ci/with-postgres python -m benchmarks.contention

It needs Linux and an idle machine. A figure in bold misses its target.
"""

import asyncio
import random
import tempfile
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import httpx2

from app.settings import Settings
from app.wiring import Application, application
from benchmarks.figures import Line, judged, megabytes, table
from domain.people.people import Person
from domain.services.deals.deals import NewDeal, create_deal
from domain.services.playbooks.bundles import create_playbook
from domain.services.workspaces import sign_in
from domain.services.workspaces.workspaces import create_user, create_workspace
from domain.workspaces.users import Role
from tests.support.client import Client
from tests.support.processes import Server, environment, new_database

_PLAYBOOKS = _USERS = 200
_SECONDS = 20
_MOST_MILLISECONDS = 100  # for other deals' writes, at p99
_OTHER_DEALS = "other deals"


def _mutation(name: str) -> str:
    call = f"{name}(input: $input) {{ userErrors {{ message }} }}"
    return f"mutation ($input: {name[0].upper()}{name[1:]}Input!) {{ {call} }}"


class _Traffic:
    async def set_up(self, app: Application) -> None:
        """Makes the playbooks and users, and a deal for each user."""
        self.app, ports = app, app.ports
        self.admin, self.token = await create_workspace(ports, "Invented Ltd", "admin@seller.example")
        self.playbook_ids = [
            (await create_playbook(ports, self.admin, f"Playbook {n}", "meddpicc")).id
            for n in range(_PLAYBOOKS - 1)
        ]
        self.sellers: list[tuple[str, str, str]] = []  # a token, a deal's id and its buyer's address
        for n in range(_USERS - 1):
            user, token = await create_user(
                ports, self.admin, f"Seller {n}", f"s{n}@seller.example", Role.MEMBER
            )
            buyer = Person(f"Buyer Of{n}", f"buyer@company{n}.example")
            deal = await create_deal(
                ports, self.admin, NewDeal(f"Deal {n}", self.playbook_ids[n], user.id, None, [buyer])
            )
            self.sellers.append((token, deal.id, buyer.email or ""))
        self.stuck = self.sellers.pop()

    async def run(self, client: Client) -> dict[str, list[float]]:
        """Sends each kind of request at its own rate, whether or not the earlier ones have been answered."""
        times: dict[str, list[float]] = defaultdict(list)

        async def send(name: str, request: Callable[[], Awaitable[object]]) -> None:
            started = perf_counter()
            await request()
            times[name].append(1000 * (perf_counter() - started))

        async def steadily(name: str, a_second: float, request: Callable[[], Awaitable[object]]) -> None:
            for _ in range(int(_SECONDS * a_second)):
                self.requests.append(asyncio.create_task(send(name, request)))
                await asyncio.sleep(random.expovariate(a_second))

        async def call(token: str, query: str, **variables: object) -> None:
            line = Line(client, token)
            await line.graphql(query, **variables)
            line.close()

        def task_on(seller: tuple[str, str, str]) -> Awaitable[None]:
            return call(
                seller[0], _mutation("createTask"), input={"dealId": seller[1], "description": "Call"}
            )

        def mail_to(seller: tuple[str, str, str]) -> Awaitable[None]:
            passage = {"author": {"email": seller[2]}, "text": "We have a budget of $90,000 for this."}
            mail = {"kind": "EMAIL", "externalId": f"{random.random()}", "passages": [passage]}
            return call(seller[0], _mutation("ingestEvent"), input=mail)

        def read(seller: tuple[str, str, str]) -> Awaitable[None]:
            return call(
                seller[0], "query ($id: ID!) { deal(id: $id) { name fields { key text } } }", id=seller[1]
            )

        def edit() -> Awaitable[None]:
            renamed = {"playbookId": random.choice(self.playbook_ids), "name": f"{random.random()}"}
            return call(self.token, _mutation("renamePlaybook"), input=renamed)

        async def sign_in_and_out() -> None:
            session = await sign_in.start_session(self.app.ports, anyone()[0])
            await sign_in.sign_out(self.app.ports, session or "")

        def anyone() -> tuple[str, str, str]:
            return random.choice(self.sellers)

        self.requests: list[asyncio.Task[None]] = []
        await asyncio.gather(
            steadily("Reading a deal", 30, lambda: read(anyone())),
            steadily(f"A task on {_OTHER_DEALS}", 20, lambda: task_on(anyone())),
            steadily(f"Mail with no deal named, for {_OTHER_DEALS}", 3, lambda: mail_to(anyone())),
            steadily("Signing in and out", 2, sign_in_and_out),
            steadily("Editing a playbook", 0.5, edit),
            steadily("A task on the one deal", 2, lambda: task_on(self.stuck)),
            steadily("Mail for the one deal", 0.5, lambda: mail_to(self.stuck)),
        )
        return times


def _figures(name: str, times: list[float]) -> list[float | str]:
    p99 = quantiles(times, n=100, method="inclusive")[-1]
    return [
        str(len(times)),
        median(times),
        judged(p99, most=_MOST_MILLISECONDS) if _OTHER_DEALS in name else p99,
    ]


async def main(folder: Path, url: str) -> None:
    random.seed(1)
    async with (
        application(Settings(_env_file=None, database_url=url)) as app,
        httpx2.AsyncClient(trust_env=False) as http,
    ):
        await (traffic := _Traffic()).set_up(app)
        with Server(environment(url), folder) as server:
            client = Client(http, server, traffic.token)
            for title, held in (
                ("Warming up", []),
                ("Nothing stuck", []),
                ("One deal stuck", [traffic.stuck[1]]),
            ):
                async with (
                    app.store.system_write(traffic.admin.workspace_id, *held) if held else nullcontext()
                ):
                    times = await traffic.run(client)
                await asyncio.gather(*traffic.requests)
                rows = {name: _figures(name, samples) for name, samples in sorted(times.items())}
                table(title, ["Requests", "Median, ms", "p99, ms"], rows)
                print(f"\nThe server holds {megabytes(server.process.pid):.0f} MB.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, new_database(folder) as url:
        asyncio.run(main(Path(folder), url))
