"""What an edit of a playbook changes on the deals that follow it, in the same transaction."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from domain.deal.deals import Deal, DealState, FieldValue, Proposal, ProposalStatus
from domain.playbook import following, options
from domain.playbook.documents import Document
from domain.playbook.drafts import Draft
from domain.playbook.fields import FieldDefinition
from domain.playbook.playbooks import Playbook
from domain.services.deal.scenes import scene_of
from domain.services.many import batches
from domain.services.ports import Ports, Transaction


async def carry_to_deals(ports: Ports, tx: Transaction, draft: Draft, after: Playbook) -> None:
    base = draft.base
    narrowed, moved = following.narrowed_fields(draft), following.moved_agents(base, after)
    archived = [key for key in base.fields if key in after.archived]
    if not (narrowed or moved or archived):
        return
    deals = {deal.id: deal for deal in await tx.find(Deal, playbook_id=base.id)}
    for ids in batches(list(deals)):
        for old, new in narrowed:
            await _refit(ports, tx, draft, [deals[id] for id in ids], old, new)
        if archived:
            waiting = await tx.find(Proposal, deal_id=ids, key=archived, status=ProposalStatus.OPEN)
            tx.log(*following.withdrawn(waiting, draft.writer))
        if moved:
            tx.log(*following.moved_documents(await tx.find(Document, deal_id=ids), moved, draft.writer))
    if moved:
        tx.log(
            *following.moved_documents(
                await tx.find(Document, user_id=list(tx.config.users)), moved, draft.writer
            )
        )


async def _refit(
    ports: Ports,
    tx: Transaction,
    draft: Draft,
    deals: Sequence[Deal],
    before: FieldDefinition,
    after: FieldDefinition,
) -> None:
    """Logged as history, but it is no news about a deal, so it fires no trigger."""
    key, ids = after.key, [deal.id for deal in deals]
    replacements = options.successors(before, after, draft.replacements.get(key, {}))
    values = {value.deal_id: {key: value} for value in await tx.find(FieldValue, deal_id=ids, key=key)}
    proposals: dict[str, dict[str, Proposal]] = defaultdict(dict)
    that_matter = [ProposalStatus.OPEN, ProposalStatus.REJECTED]
    for proposal in await tx.find(Proposal, deal_id=ids, key=key, status=that_matter):
        proposals[proposal.deal_id][proposal.id] = proposal
    for deal in deals:
        scene = scene_of(ports, tx, DealState(deal, values.get(deal.id, {}), proposals[deal.id]))
        changes = options.refitted(scene, before, after, replacements, draft.writer)
        tx.log(*(replace(change, deal_id=deal.id) for change in changes))
