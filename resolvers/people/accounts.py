"""Accounts."""

import strawberry

from domain.deals.deal_filters import DealFilter, DealSort
from domain.people import accounts
from domain.workspaces import access
from persistence.queries.deals.lists import deal_search
from resolvers.core.base import Node, doc, object_type, resolver
from resolvers.core.connections import Connection
from resolvers.core.context import Info
from resolvers.deals.deal_links import LinkedDeal, deals_where

_MOST_DEALS = 200  # that an account's domains are inferred from


@object_type
class Account(Node):
    """A buying company. It comes from the CRM or a person, or is inferred from a deal's contacts."""

    name: str = doc("For display. An inferred account is named after its domain.")
    record: strawberry.Private[accounts.Account]

    @resolver
    async def domains(self, info: Info) -> list[str]:
        """Addresses at these are the buyer's. If none were given, those that its deals' buyers share."""
        if self.record.domains:
            return list(self.record.domains)
        context = info.context
        wanted = DealFilter(access.only_team(context.actor, context.config), account_id=self.id)
        deals = await deal_search(context.config, wanted, DealSort()).page(
            context.backend.store.database, _MOST_DEALS, None
        )
        return sorted({domain for item in deals for domain in item.record.buyer_domains})

    @resolver
    async def deals(self, info: Info, first: int = 20, after: str | None = None) -> Connection[LinkedDeal]:
        """Those that the caller may read, oldest first."""
        return await deals_where(info.context, first, after, account_id=self.id)

    @staticmethod
    def of(account: accounts.Account) -> "Account":
        return Account(id=account.id, name=account.name, record=account)
