"""The way back to a deal from what belongs to it. Deal imports those types, so they cannot import it."""

from typing import TYPE_CHECKING, Annotated, TypeAlias

import strawberry

from domain.common.errors import found
from resolvers.core.context import Context

if TYPE_CHECKING:
    from resolvers.deals.deals import Deal

LinkedDeal: TypeAlias = Annotated["Deal", strawberry.lazy("resolvers.deals.deals")]


async def linked_deal(context: Context, id: str | None) -> "Deal | None":
    from resolvers.deals.deals import deal_by_id

    return await deal_by_id(context, id)


async def deal_of(context: Context, id: str) -> "Deal":
    return found(await linked_deal(context, id), "deal")
