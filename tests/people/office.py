"""Sellers and their mail, for the tests of matching. All of it is invented."""

import secrets
from datetime import UTC, datetime, timedelta

from tests.support.client import eventually

ADA = {"name": "Ada Stone", "email": "ada@advice.example"}
LEE = {"name": "Lee Park", "email": "lee@buyer.example"}
KIM = {"name": "Kim Oda", "email": "kim@new.example"}


async def seller(team, name):
    """A client for a new MEMBER, who is `person` in events."""
    client = await team.new_user("MEMBER", name)
    client.person = (await client.query("{ viewer { name email } }"))["viewer"]
    return client


async def mailed(client, author, *to, text="See you on Monday.", days_ago=0, **more):
    """Sends a mail in without naming a deal. Returns its id, its `externalId` and where it `went`."""
    external_id = more.pop("externalId", f"<{secrets.token_hex(6)}@mail.example>")
    done = await client.do(
        "ingestEvent",
        "skipped duplicate event { id deal { id } placement { reason } }",
        **{"kind": "EMAIL", "passages": [{"author": author, "text": text}], "participants": list(to)} | more,
        externalId=external_id,
        occurredAt=(datetime.now(UTC) - timedelta(days=days_ago)).isoformat(),
    )
    event = done["event"] or {"id": None, "deal": {"id": "hidden"}, "placement": {"reason": None}}
    went = done["skipped"] or (event["deal"] or {"id": "inbox"})["id"]
    return {"id": event["id"], "externalId": external_id, "went": went, "why": event["placement"]["reason"]}


async def event_as(client, id, selection="id"):
    return (await client.query(f"query ($id: ID!) {{ event(id: $id) {{ {selection} }} }}", id=id))["event"]


async def arrives(client, event, deal_id):
    """Waits until a worker has matched a waiting event to this deal."""

    async def is_there():
        return await event_as(client, event["id"], "deal { id }") == {"deal": {"id": deal_id}}

    await eventually(is_there)


async def sides_in(client, event):
    return [
        p["author"]["side"]
        for p in (await event_as(client, event["id"], "passages { author { side } }"))["passages"]
    ]
