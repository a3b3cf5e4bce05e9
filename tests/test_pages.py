"""Pages for many parents in one statement are those that each parent gets alone."""

import asyncio

from benchmarks.seed import seed
from tests.support.client import Client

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
