"""Pages for many parents in one statement are those that each parent gets alone."""

import asyncio
import re
import sqlite3
from contextlib import closing

from benchmarks.seed import seed
from persistence.engine.prepared import Driver
from resolvers.execution.operations import run
from tests.conftest import opened
from tests.support.client import Client
from tests.support.in_process import context_of

LISTS = """tasks(first: 2) { nodes { id } pageInfo { hasNextPage } }
events(first: 3, after: $after) { nodes { id occurredAt } totalCount }
fields(keys: ["stage", "risks"]) { text history(first: 1) { nodes { key text } } }"""


async def test_together_as_alone(app, http, server):
    seeded = await seed(app, deals=4, events=5, long_deals=1, long_events=12)
    team = Client(http, server, seeded.token)
    start = await team.deal(seeded.deal_ids[0], "events(first: 2) { pageInfo { endCursor } }")
    for after in (None, start["events"]["pageInfo"]["endCursor"]):
        one = f"query ($id: ID!, $after: String) {{ deal(id: $id) {{ {LISTS} }} }}"
        alone = [(await team.query(one, id=id, after=after))["deal"] for id in seeded.deal_ids]
        assert [len(deal["events"]["nodes"]) for deal in alone] == [3] * 4
        board = await team.query(f"query ($after: String) {{ deals {{ nodes {{ {LISTS} }} }} }}", after=after)
        assert board["deals"]["nodes"] == alone
        at_once = await asyncio.gather(*(team.query(one, id=id, after=after) for id in seeded.deal_ids * 5))
        assert [answer["deal"] for answer in at_once] == alone * 5


async def test_requests_that_share_a_read_keep_their_own_rights(app, http, server, team):
    seeded = await seed(app, deals=2, events=1, long_deals=0)
    callers = [Client(http, server, token) for token in (*seeded.seller_tokens[:2], team.token)]
    answers = await asyncio.gather(*(caller.deal(seeded.deal_ids[0], "id") for caller in callers * 10))
    assert answers == [{"id": seeded.deal_ids[0]}, None, None] * 10


async def test_sqlite_reads_a_deal_without_walking_its_workspace(tmp_path, monkeypatch):
    ran, rows = {}, Driver.rows

    async def spy(driver, statement, parameters, *allowance):
        form = statement.form(driver.dialect)
        ran[form.sql] = form.arguments(parameters)
        return await rows(driver, statement, parameters, *allowance)

    async with opened(f"sqlite:///{tmp_path}/plans.db") as app:
        seeded = await seed(app, deals=2, events=2, long_deals=0)
        context = await context_of(app, seeded.token)
        monkeypatch.setattr(Driver, "rows", spy)
        lists = (
            f"{LISTS} recommendations {{ id }} proposals {{ id }} runs {{ totalCount }} documents {{ id }}"
        )
        for ids in (seeded.deal_ids[:1], seeded.deal_ids):
            deals = " ".join(f'{id}: deal(id: "{id}") {{ {lists} }}' for id in ids)
            assert "errors" not in await run(context, f"query ($after: String) {{ {deals} }}")
        async with app.store.read(seeded.admin.workspace_id) as reader:
            await reader.deal_state(seeded.deal_ids[0])
    with closing(sqlite3.connect(tmp_path / "plans.db")) as database:
        steps = [row[3] for sql in ran for row in database.execute(f"EXPLAIN QUERY PLAN {sql}", ran[sql])]
    wide = re.compile(r"INDEX ix_\w+ \(workspace_id=|^SCAN (deals|tasks|events|runs|field_values|changes)")
    assert len(steps) > 20
    assert list(filter(wide.search, steps)) == []
