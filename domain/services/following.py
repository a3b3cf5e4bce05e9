"""What an edit of a playbook changes on the deals that follow it, in the same transaction."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain import options
from domain.changes import Change, ChangeKind
from domain.deals import Deal, DealState, FieldValue, Proposal, ProposalStatus
from domain.documents import Document, output_path
from domain.drafts import Draft
from domain.errors import Conflict
from domain.fields import FieldDefinition
from domain.playbooks import Agent, Playbook
from domain.services.many import batches
from domain.services.ports import Ports, Transaction
from domain.services.scenes import scene_of
from domain.writers import Writer


async def carry_to_deals(ports: Ports, tx: Transaction, draft: Draft, after: Playbook) -> None:
    base = draft.base
    narrowed = [
        (old, new)
        for key, old in {**base.fields, **base.archived}.items()
        if (new := draft.fields[key]).type is not old.type or set(old.options) - set(new.options)
    ]
    moved = [
        (old, after.agents[id])
        for id, old in base.agents.items()
        if id in after.agents and after.agents[id].slug != old.slug
    ]
    if not narrowed and not moved:
        return
    deals = {deal.id: deal for deal in await tx.find(Deal, playbook_id=base.id)}
    for ids in batches(list(deals)):
        for old, new in narrowed:
            await _refit(ports, tx, draft, [deals[id] for id in ids], old, new)
        if moved:
            tx.log(*_moves(await tx.find(Document, deal_id=ids), moved, draft.writer))
    if moved:
        tx.log(*_moves(await tx.find(Document, user_id=list(tx.config.users)), moved, draft.writer))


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


def _moves(
    documents: Sequence[Document], agents: Sequence[tuple[Agent, Agent]], writer: Writer
) -> Iterator[Change]:
    taken = {(document.deal_id, document.user_id, document.path) for document in documents}
    for old, new in agents:
        for document in documents:
            name = document.path.rpartition("/")[2].removesuffix(".md")
            # A seller's documents may be those of another playbook's agent with the same file name.
            its_own = document.deal_id or document.writer.agent_id == old.id
            if not its_own or document.path != output_path(old.slug, name):
                continue
            path = output_path(new.slug, name)
            if (document.deal_id, document.user_id, path) in taken:
                raise Conflict(f"Another agent has left documents at {path}. Choose another name.", "path")
            yield Change(
                ChangeKind.DOCUMENT_CHANGED,
                f"Moved {document.path} to {path}",
                document,
                replace(document, path=path),
                document.id,
                writer,
                document.deal_id,
                document.user_id,
            )
