"""Reading and creating deals."""

import strawberry
from strawberry.scalars import JSON

from domain import access, deals
from domain.services.deals import NewDeal, create_deal
from persistence.pages import Listing
from resolvers.base import doc, input_type, mutation, optional, resolver
from resolvers.catalog import catalog
from resolvers.connections import Connection, paged
from resolvers.context import Info
from resolvers.deals import Deal, DealPayload, deal_by_id
from resolvers.people import PersonInput


@input_type
class FieldValueInput:
    """A value for one field."""

    key: str = doc("The field's key.")
    value: JSON | None = optional("In the form of `DealField.value`. Null clears the field.")


@input_type
class CreateDealInput:
    """By default: the workspace's default playbook, and the caller as seller."""

    name: str = doc("For display.")
    playbook_id: strawberry.ID | None = optional("The playbook to follow.")
    seller_id: strawberry.ID | None = optional("Who works it.")
    external_id: str | None = optional("Its id in the team's CRM, unique in the workspace.")
    contacts: list[PersonInput] | None = optional("People on the buyer's side.")
    values: list[FieldValueInput] | None = optional("Starting values. They count as an import.")


@strawberry.type
class Query:
    @resolver
    async def deal(self, info: Info, id: strawberry.ID) -> Deal | None:
        """A deal that the caller may read."""
        return await deal_by_id(info.context, id)

    @resolver
    async def deals(self, info: Info, first: int = 50, after: str | None = None) -> Connection[Deal]:
        """The deals that the caller may read, oldest first."""
        context = info.context
        seller = access.only_seller(context.actor, context.config.workspace)
        listing = Listing(deals.Deal, where=(("seller_id", seller),) if seller else ())
        known = catalog(context)
        return await paged(context, listing, (), first, after, lambda deal: Deal.of(deal, known))


@strawberry.type
class Mutation:
    @mutation
    async def create_deal(self, info: Info, input: CreateDealInput) -> DealPayload:
        """Creates a deal. For ADMIN, INTEGRATION, and MEMBER as its seller."""
        new = NewDeal(
            input.name,
            input.playbook_id,
            input.seller_id,
            input.external_id,
            [contact.to_domain() for contact in input.contacts or ()],
            [(item.key, item.value) for item in input.values or ()],
        )
        deal = await info.context.call(create_deal, new)
        return DealPayload(deal=Deal.of(deal, catalog(info.context)))
