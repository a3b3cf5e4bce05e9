"""What a page of deals costs as a workspace grows: `python -m benchmarks.deal_pages [DATABASE_URL]`.

It fills two new workspaces with invented deals and prints the median milliseconds for each query, in process.
"""

import asyncio
import random
import sys
import tempfile
from datetime import timedelta
from statistics import median
from time import perf_counter

import sqlalchemy as sa

from app.settings import Settings
from app.wiring import Application, application
from domain.deals import Deal, FieldValue, Task, TaskStatus
from domain.fields import Signal
from domain.people import Role
from domain.services.workspaces import create_user, create_workspace
from domain.writers import writer_of
from persistence.feed import Feed
from resolvers.context import Backend, Context
from resolvers.execution.operations import run

SIZES = (2_000, 20_000)
PAGE = "{ nodes { id } }"
QUERIES = {
    "unfiltered": f"deals {PAGE}",
    "by name": f"deals(sort: {{by: NAME}}) {PAGE}",
    "open, by activity": f"deals(filter: {{closed: false}}, sort: {{by: LAST_ACTIVITY, descending: true}}) {PAGE}",
    "one seller, by name": f'deals(filter: {{sellerId: "SELLER"}}, sort: {{by: NAME}}) {PAGE}',
    "by seller": f"deals(sort: {{by: SELLER}}) {PAGE}",
    "by stage": f'deals(sort: {{by: FIELD_VALUE, fieldKey: "stage"}}) {PAGE}',
    "by amount": f'deals(sort: {{by: FIELD_VALUE, fieldKey: "amount", descending: true}}) {PAGE}',
    "by signal": f'deals(sort: {{by: FIELD_SIGNAL, fieldKey: "risks"}}) {PAGE}',
    "one stage": f'deals(filter: {{fields: [{{key: "stage", in: ["proposal"]}}]}}) {PAGE}',
    "a rare value": f'deals(filter: {{fields: [{{key: "amount", in: [7]}}]}}) {PAGE}',
    "red risks, by name": f'deals(filter: {{fields: [{{key: "risks", signals: [RED]}}]}}, sort: {{by: NAME}}) {PAGE}',
    "tasks": f"tasks {PAGE}",
    "one seller's tasks": f'tasks(deals: {{sellerId: "SELLER"}}) {PAGE}',
    "search without a match": f'deals(filter: {{search: "zebra"}}) {PAGE}',
    "pipeline": "pipeline { totals { amount } signals { red } }",
}


async def filled(app: Application, size: int) -> tuple[str, str]:
    """An admin's token, and one of ten sellers."""
    admin, token = await create_workspace(app.ports, "Invented", "admin@seller.example")
    sellers = [
        (await create_user(app.ports, admin, f"S{n}", f"{n}@seller.example", Role.MEMBER))[0]
        for n in range(10)
    ]
    dice = random.Random(size)
    async with app.store.write(admin.workspace_id) as tx:
        playbook = tx.config.playbooks[tx.config.workspace.default_playbook_id]
        for _ in range(size):
            id, at = tx.new_id("deal"), tx.now - timedelta(days=365 * dice.random())
            tx.save(
                Deal(id, f"Buyer {dice.random()}", playbook.id, dice.choice(sellers).id, at, at),
                FieldValue(id, "stage", dice.choice(playbook.fields["stage"].options)),
                FieldValue(id, "amount", {"amount": f"{dice.randrange(100, 10**6)}.00", "currency": "USD"}),
                FieldValue(id, "risks", "Some", signal=dice.choice(list(Signal))),
                Task(
                    tx.new_id("task"), id, "Call", TaskStatus.TODO, writer_of(admin), at, due_date=at.date()
                ),
            )
    if not app.store.database.is_sqlite:  # as autovacuum would, within a minute
        async with app.store.database.transaction(admin.workspace_id) as connection:
            await connection.execute(sa.text("ANALYZE"))
    return token, sellers[0].id


async def milliseconds(context: Context, query: str) -> float:
    times = []
    for _ in range(15):
        start = perf_counter()
        answer = await run(context, f"{{ {query} }}")
        times.append(1000 * (perf_counter() - start))
        assert "errors" not in answer, answer
    return median(times)


async def main(database_url: str) -> None:
    async with application(Settings(database_url=database_url)) as app:
        columns = []
        for size in SIZES:
            token, seller = await filled(app, size)
            context = Context(Backend(app.ports, app.store, Feed(app.store)))
            await context.sign_in(token)
            columns.append(
                [await milliseconds(context, q.replace('"SELLER"', f'"{seller}"')) for q in QUERIES.values()]
            )
    print(f"{'deals':24}" + "".join(f"{size:>10,}" for size in SIZES))
    for name, *times in zip(QUERIES, *columns, strict=True):
        print(f"{name:24}" + "".join(f"{time:10.1f}" for time in times))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(sys.argv[1] if sys.argv[1:] else f"sqlite:///{folder}/pages.db"))
