"""Bringing the first release's contacts, events and inbox into the people model. It runs once, after migration."""

from collections.abc import Sequence
from dataclasses import replace

from domain.deals.changes import Change, ChangeKind
from domain.people import contacts, first_release
from domain.people.reviews import UPGRADE, PeopleReview
from domain.services.batching import batches, by_deal
from domain.services.ports import Ports
from domain.services.ports.store import WORKSPACE, Transaction
from domain.services.timeline.inbox import match_again, waiting_ids
from domain.timeline import keys
from domain.timeline.keys import DealKey
from domain.workspaces.writers import SYSTEM


async def upgrade_people(ports: Ports, workspace_id: str) -> None:
    """Each batch commits with its progress, so any process can go on from where another stopped."""
    async with ports.store.read(workspace_id) as reader:
        deal_ids = [deal.id for deal in await reader.deals.find()]
        event_ids = await waiting_ids(reader, [workspace_id])
    for batch in batches(deal_ids):
        async with ports.store.system_write(workspace_id, WORKSPACE) as tx:
            if (review := await tx.get(PeopleReview, UPGRADE)) is None:
                return
            await _upgrade_deals(tx, [id for id in batch if id > review.done_through])
            tx.save(replace(review, done_through=max(batch[-1], review.done_through)))
    for batch in batches(event_ids):
        async with ports.store.system_write(workspace_id, WORKSPACE) as tx:
            events = [
                event for event in await tx.events.find(id=batch) if not event.deal_id and not event.placement
            ]
            tx.save(*(first_release.waiting_event(event, tx.config) for event in events))
    await match_again(ports, workspace_id, event_ids)
    async with ports.store.system_write(workspace_id, WORKSPACE) as tx:
        tx.delete(PeopleReview(UPGRADE))


async def _upgrade_deals(tx: Transaction, ids: Sequence[str]) -> None:
    logs = by_deal(
        await tx.changes.find(deal_id=ids, kind=[ChangeKind.DEAL_UPDATED, ChangeKind.EVENT_CHANGED])
    )
    tx.delete(*await tx.deal_keys.find(deal_id=ids))
    for deal in await tx.deals.find(id=ids):
        for event in await tx.events.find(deal_id=deal.id):
            upgraded = first_release.event_on_deal(event, deal, logs[deal.id], tx.config)
            tx.save(upgraded, *keys.thread_entries(upgraded))
        known = first_release.contacts_of(deal, logs[deal.id])
        after = contacts.with_contacts(deal, known, tx.config.workspace)
        tx.save(after, *(DealKey(deal.id, key) for key in keys.keys_of_deal(after)))
        if after != deal:
            tx.log(Change(ChangeKind.DEAL_UPDATED, "Contacts updated", deal, after, deal.id, SYSTEM, deal.id))
