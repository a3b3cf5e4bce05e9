"""Finding a deal by an id that it, or a deal that was merged into it, is known by."""

from collections.abc import Iterable

from domain.deals.deals import Deal
from domain.deals.former_ids import FormerId, digest_of, ids_of
from domain.services.ports.store import Reader, Transaction


async def deal_known_as(reader: Reader, id: str) -> Deal | None:
    """Finds the deal that has this external id, or that took in a deal with this id or external id."""
    if deals := await reader.deals.find(external_id=id):
        return deals[0]
    return (await former_deals(reader, [id])).get(id)


async def former_deals(reader: Reader, ids: Iterable[str]) -> dict[str, Deal | None]:
    """Gives, for each id of a deal that is gone, the deal that it was merged into, or None if it was deleted."""
    wanted = {digest_of(reader.config.workspace.id, id): id for id in ids}
    entries = await reader.former_ids.find(digest=wanted.keys())
    deals = {deal.id: deal for deal in await reader.deals.find(id={e.deal_id for e in entries if e.deal_id})}
    return {wanted[entry.digest]: deals.get(entry.deal_id or "") for entry in entries}


async def retire_deal(tx: Transaction, deal: Deal, successor_id: str | None) -> None:
    """Deletes a deal with all that belongs to it, and leaves its ids to the deal that it is merged into, if any."""
    digests = [entry.digest for entry in await tx.former_ids.find(deal_id=deal.id)]
    digests += [digest_of(tx.config.workspace.id, id) for id in ids_of(deal)]
    tx.delete(deal)
    tx.save(*(FormerId(digest, successor_id) for digest in digests))


def forget_ids(tx: Transaction, ids: Iterable[str]) -> None:
    tx.delete(*(FormerId(digest_of(tx.config.workspace.id, id), None) for id in ids))
