"""Taking matched events off a deal when another deal, entered later, fits them as well or better."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from domain.deals.deals import Deal
from domain.services.batching import isolating_faults
from domain.services.erasure.deal_records import locking_to_scrub
from domain.services.ports import Ports
from domain.services.ports.store import WORKSPACE, Reader, Transaction, Writes
from domain.services.runs.timers import set_timer
from domain.services.timeline.directory import DealDirectory
from domain.services.timeline.inbox import SETTLING, match_inbox_soon
from domain.services.timeline.moves import back_to_inbox
from domain.timeline import ingest, keys, second_thoughts
from domain.timeline.events import Event, Placement, PlacementReason, in_order
from domain.workspaces.writers import SYSTEM

RECONSIDER_WORKFLOW = "reconsider-matches"


async def reconsider_after_changes(tx: Transaction, writes: Writes) -> None:
    ids = [id for id, change in writes.deal_changes.items() if second_thoughts.may_claim_more(*change)]
    # A first import has nothing to reconsider. While it locks the workspace, no event can be on its way in.
    if ids and (not tx.holds([WORKSPACE]) or await tx.has_events()):
        set_timer(tx, RECONSIDER_WORKFLOW, *sorted(ids), at=tx.now + SETTLING)


async def reconsider_matches(ports: Ports, workspace_id: str, deal_ids: Sequence[str]) -> None:
    """Matches again what other deals of the same people have been given since these deals opened."""
    async with ports.store.read(workspace_id) as reader:
        since = await _rivalled_since(reader, await reader.deals.find(id=deal_ids))

    async def reconsider(ids: Sequence[str]) -> None:
        for deal_id in ids:
            async with locking_to_scrub(partial(ports.store.system_write, workspace_id), deal_id) as tx:
                if doubted := await _doubted(tx, deal_id, since[deal_id]):
                    why = Placement(PlacementReason.SEVERAL)
                    await back_to_inbox(ports, tx, [replace(one, placement=why) for one in doubted], SYSTEM)
                    match_inbox_soon(tx, [deal_id])

    await isolating_faults(ports.store, sorted(since), reconsider)


async def _rivalled_since(reader: Reader, deals: Sequence[Deal]) -> dict[str, date]:
    """Gives the deals that share a person or a domain with any of these, and when the first such opened."""
    claims: dict[str, dict[str, date]] = defaultdict(dict)  # by key, then by deal
    for deal in deals:
        if deal.opened_on:
            for key in keys.routing_keys(deal):
                claims[key][deal.id] = deal.opened_on
    since: dict[str, date] = {}
    for entry in await reader.deal_keys.find(key=claims.keys()):
        for id, day in claims[entry.key].items():
            if id != entry.deal_id:
                since[entry.deal_id] = min(day, since.get(entry.deal_id, day))
    return {deal.id: since[deal.id] for deal in await reader.deals.find(id=since.keys()) if deal.event_count}


async def _doubted(tx: Transaction, deal_id: str, since: date) -> list[Event]:
    timeline = in_order(await tx.events.find(deal_id=deal_id))
    threads = second_thoughts.threads_since(timeline, since, tx.config.workspace)
    firsts = [
        [ingest.off_deal(event, tx.config) for event in second_thoughts.matched_by_people(thread)]
        for thread in threads
    ]
    directory = DealDirectory(tx)
    await directory.load_for([event for events in firsts for event in events], with_threads=False)
    doubted: list[Event] = []
    for thread, events in zip(threads, firsts, strict=True):
        matches = [directory.match(event, tx.config.users.get(event.sender_id or "")) for event in events]
        if second_thoughts.is_in_doubt(deal_id, matches):
            doubted += thread
    return doubted
