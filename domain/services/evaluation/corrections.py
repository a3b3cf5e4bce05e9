"""A workspace's corrections of its agents, as labelled deals."""

from collections.abc import AsyncIterator

from domain.deals.changes import ChangeKind
from domain.evaluation.corrections import corrected_deals
from domain.evaluation.scoring import LabelledDeal
from domain.services.deals.contexts import timeline_of
from domain.services.ports import Ports
from domain.workspaces import access
from domain.workspaces.users import Actor

_KINDS = [ChangeKind.EVENT_ADDED, ChangeKind.FIELD_WRITTEN, ChangeKind.PROPOSAL_CLOSED]


async def corrections(ports: Ports, actor: Actor) -> AsyncIterator[LabelledDeal]:
    access.require_admin(actor)
    async with ports.store.read(actor.workspace_id) as reader:
        deals = await reader.deals.find()
    for deal in deals:
        async with ports.store.read(actor.workspace_id) as reader:
            log = await reader.changes.find(deal_id=deal.id, kind=_KINDS)
            timeline = await timeline_of(reader, deal.id)
            fields = reader.config.playbooks[deal.playbook_id].fields
        for labelled in corrected_deals(deal.name, timeline, log, fields):
            yield labelled
