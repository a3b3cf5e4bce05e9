"""Keeping open only the proposals that can still be accepted."""

from domain.deals import proposals
from domain.deals.changes import ChangeKind
from domain.deals.deals import FieldValue, Proposal, ProposalStatus
from domain.services.batching import batches
from domain.services.ports.store import Transaction, Writes


async def close_outdated_proposals(tx: Transaction, writes: Writes) -> None:
    """Checks the open proposal of each field whose value has changed, by whatever route, or whose proposal has."""
    new_deals = {id for id, (before, _) in writes.deal_changes.items() if before is None}
    touched: set[tuple[str, str]] = set()
    for change in writes.changes:
        before, after = change.before, change.after
        if isinstance(after, FieldValue) and after.deal_id not in new_deals:
            if after.value != (before.value if isinstance(before, FieldValue) else None):
                touched.add((after.deal_id, after.key))
        elif isinstance(after, Proposal) and change.kind is ChangeKind.PROPOSAL_CHANGED:
            touched.add((after.deal_id, after.key))
    for ids in batches(sorted({deal_id for deal_id, _ in touched})):
        waiting = await tx.proposals.find(deal_id=ids, status=ProposalStatus.OPEN)
        if waiting := [one for one in waiting if (one.deal_id, one.key) in touched]:
            stored = await tx.field_values.find(deal_id=ids, key=list({one.key for one in waiting}))
            values = {(one.deal_id, one.key): one.value for one in stored}
            closed = (proposals.close_if_outdated(one, values.get((one.deal_id, one.key))) for one in waiting)
            tx.log(*filter(None, closed))
