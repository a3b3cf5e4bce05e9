"""Merging two deals."""

import strawberry

from domain.services.deals.merging import merge_deals
from resolvers.core.base import doc, input_type, mutation
from resolvers.core.catalog import catalog
from resolvers.core.context import Info
from resolvers.deals.deals import DealPayload, deal_by_id
from resolvers.deals.merges import MergeReport


@input_type
class MergeDealsInput:
    """Two deals that are one."""

    keep_id: strawberry.ID = doc("The deal that stays. Its name, seller, playbook and values win.")
    merge_id: strawberry.ID = doc("The deal that goes. Its id and external id then find the kept one.")
    dry_run: bool = doc("Store nothing, and say in `merge` what would happen.", default=False)


@strawberry.type
class Mutation:
    @mutation
    async def merge_deals(self, info: Info, input: MergeDealsInput) -> DealPayload:
        """Moves a deal's events, contacts, team, tasks, documents and values to another, and deletes it. This
        cannot be undone, so try a dry run first. For ADMIN, and whoever may delete both deals."""
        context = info.context
        report = await context.call(merge_deals, input.keep_id, input.merge_id, dry_run=input.dry_run)
        deal = await deal_by_id(context, input.keep_id)
        return DealPayload(deal=deal, merge=MergeReport.of(report, catalog(context)))
