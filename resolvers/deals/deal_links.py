"""The way back to a deal from what belongs to it. Deal imports those types, so they cannot import it."""

from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import strawberry

from domain.common.errors import found
from domain.deals.deal_filters import DealFilter, DealSort
from domain.workspaces import access
from persistence.queries.deals.lists import deal_search
from resolvers.core.connections import Connection
from resolvers.core.context import Context

if TYPE_CHECKING:
    from resolvers.deals.deals import Deal

LinkedDeal: TypeAlias = Annotated["Deal", strawberry.lazy("resolvers.deals.deals")]


async def linked_deal(context: Context, id: str | None) -> "Deal | None":
    from resolvers.deals.deals import deal_by_id

    return await deal_by_id(context, id)


async def deal_of(context: Context, id: str) -> "Deal":
    return found(await linked_deal(context, id), "deal")


async def deals_where(
    context: Context,
    first: int,
    after: str | None,
    account_id: str | None = None,
    person_id: str | None = None,
) -> Connection[Any]:
    """Pages the caller's deals of an account or a person."""
    from resolvers.core.catalog import catalog
    from resolvers.deals.deal_filters import searched
    from resolvers.deals.deals import Deal

    wanted = DealFilter(
        access.only_team(context.actor, context.config), account_id=account_id, person_id=person_id
    )
    search = deal_search(context.config, wanted, DealSort())
    return await searched(context, search, first, after, lambda item: Deal.of(item.record, catalog(context)))
