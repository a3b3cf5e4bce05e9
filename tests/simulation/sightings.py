"""Asks the API, as each user, which events they can read and where."""

import asyncio
import re
from dataclasses import dataclass, field

from tests.simulation.company import Human, Sale
from tests.simulation.happenings import Happening

EVENT = "id subject excerpt deal { id }"
PAGE = "pageInfo { hasNextPage endCursor }"
GUESSES = 40


@dataclass
class Sighting:
    """A stored copy of an event, on a deal or waiting, and the users who could read it."""

    happening: Happening
    sale: Sale | None
    reason: str | None = None
    readers: set[Human] = field(default_factory=set)


async def settled_sightings(driver, quiet_seconds):
    """Returns the sightings, once the server has stopped moving events by itself."""
    placed = await _placed(driver)
    while True:
        await asyncio.sleep(quiet_seconds)
        before, placed = placed, await _placed(driver)
        if placed == before:
            sightings = await _sightings(driver, placed)
            if placed == await _placed(driver):
                return sightings


async def _pages(client, field, selection, after=None):
    query = f"query ($after: String) {{ {field}(first: 100, after: $after) {{ nodes {{ {selection} }} {PAGE} }} }}"
    page = (await client.query(query, after=after))[field]
    more = page["pageInfo"]["hasNextPage"]
    return page["nodes"] + (
        await _pages(client, field, selection, page["pageInfo"]["endCursor"]) if more else []
    )


async def _on_deals(client, selection):
    deals = await _pages(client, "deals", f"events(first: 200) {{ nodes {{ {selection} }} {PAGE} }}")
    assert not any(deal["events"]["pageInfo"]["hasNextPage"] for deal in deals)
    return [event for deal in deals for event in deal["events"]["nodes"]]


async def _placed(driver):
    events = await _on_deals(driver.admin, "id deal { id } placement { reason }")
    return {event["id"]: event for event in events}


async def _sightings(driver, placed):
    by_mark = {happening.mark: happening for happening in driver.story.happenings}
    sales = {id: sale for sale, id in driver.deal_ids.items()}
    users = {user: client for user, client in driver.clients.items() if user.active}
    found = {}
    for user, client in users.items():
        for event in await _on_deals(client, EVENT) + await _pages(client, "inbox", EVENT):
            mark = re.search(r"SIM\d+", f"{event['subject']} {event['excerpt']}")[0]
            sale = sales[event["deal"]["id"]] if event["deal"] else None
            reason = (placed.get(event["id"], {}).get("placement") or {}).get("reason")
            found.setdefault(event["id"], Sighting(by_mark[mark], sale, reason)).readers.add(user)
    # What a list hides might still be had by its id, so each user tries a sample of those.
    for user, client in users.items():
        hidden = [id for id, sighting in found.items() if user not in sighting.readers]
        ids = driver.story.random.sample(hidden, min(GUESSES, len(hidden)))
        lookups = " ".join(f'e{n}: event(id: "{id}") {{ id }}' for n, id in enumerate(ids))
        for event in filter(None, (await client.query(f"{{ {lookups} }}")).values()):
            found[event["id"]].readers.add(user)
    return list(found.values())
