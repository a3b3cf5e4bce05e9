"""Writing a deal's fields, and deciding on proposals."""

import strawberry
from strawberry.scalars import JSON

from domain.playbooks.fields import Signal
from domain.services.deals import fields
from persistence.queries.deals.lists import proposal_search
from resolvers.core.base import doc, given, input_type, mutation, omittable, optional, resolver
from resolvers.core.connections import Connection
from resolvers.core.context import Info
from resolvers.deals.deal_filters import DealFilter, checked_filter, searched
from resolvers.deals.deal_operations import FieldValueInput
from resolvers.deals.deals import DealPayload, deal_by_id, field_of
from resolvers.deals.values import DealFieldPayload, Proposal


@input_type
class SetFieldValueInput:
    """A person's edit of the value, the signal or both. While the value stays, so do its quotes."""

    deal_id: strawberry.ID = doc("The deal.")
    key: str = doc("The field's key.")
    value: JSON | None = omittable(
        "In the form of `DealField.value`. Null clears the field. Left out, it stays."
    )
    signal: Signal | None = omittable(
        "Null removes it. Left out, it stays with the same value, and a new value has none."
    )
    pin: bool = doc("While it is pinned, an agent can only propose a change.", default=True)
    expected_revision: int | None = optional(
        "The `DealField.revision` that was read. Any other gives CONFLICT."
    )


@input_type
class PinFieldInput:
    """The field to pin."""

    deal_id: strawberry.ID = doc("The deal.")
    key: str = doc("The field's key.")


@input_type
class UnpinFieldInput(PinFieldInput):
    """The field to hand back to its owner."""


@input_type
class SyncFieldsInput:
    """Values from the team's CRM."""

    deal_id: strawberry.ID = doc("The deal.")
    values: list[FieldValueInput] = doc("All are written or, if one does not fit, none.")


@input_type
class AcceptProposalInput:
    """The proposal to accept."""

    id: strawberry.ID = doc("Of an open proposal.")


@input_type
class RejectProposalInput:
    """The proposal to reject."""

    id: strawberry.ID = doc("Of an open proposal.")


@strawberry.type
class Query:
    @resolver
    async def proposals(
        self, info: Info, first: int = 50, after: str | None = None, deals: DealFilter | None = None
    ) -> Connection[Proposal]:
        """The open proposals on the deals that the caller may read, newest first."""
        search = proposal_search(info.context.config, await checked_filter(info.context, deals))
        return await searched(info.context, search, first, after, lambda found: Proposal.of(found.record))


@strawberry.type
class Mutation:
    @mutation
    async def set_field_value(self, info: Info, input: SetFieldValueInput) -> DealFieldPayload:
        """Writes a value whoever owns the field. For ADMIN and the deal's team."""
        context = info.context
        edit = given(input, "deal_id", "key", "pin", "expected_revision")
        errors = await context.save(
            fields.set_field_value, input.deal_id, input.key, edit, input.pin, input.expected_revision
        )
        return DealFieldPayload(field=await field_of(context, input.deal_id, input.key), user_errors=errors)

    @mutation
    async def pin_field(self, info: Info, input: PinFieldInput) -> DealFieldPayload:
        """Keeps the value as it is, evidence and all: an agent can then only propose a change. For ADMIN and
        the deal's team."""
        await info.context.call(fields.set_pin, input.deal_id, input.key, True)
        return DealFieldPayload(field=await field_of(info.context, input.deal_id, input.key))

    @mutation
    async def unpin_field(self, info: Info, input: UnpinFieldInput) -> DealFieldPayload:
        """Lets the owner write the field again. For ADMIN and the deal's team."""
        await info.context.call(fields.set_pin, input.deal_id, input.key, False)
        return DealFieldPayload(field=await field_of(info.context, input.deal_id, input.key))

    @mutation
    async def sync_fields(self, info: Info, input: SyncFieldsInput) -> DealPayload:
        """Writes values whatever their owner, lock or pin, except those that this caller last sent or, the
        first time, that any sync or import did. For ADMIN and INTEGRATION."""
        await info.context.call(fields.sync_fields, input.deal_id, [(v.key, v.value) for v in input.values])
        return DealPayload(deal=await deal_by_id(info.context, input.deal_id))

    @mutation
    async def accept_proposal(self, info: Info, input: AcceptProposalInput) -> DealFieldPayload:
        """Writes the proposed value and releases the pin, or gives CONFLICT if the proposal has closed.
        For ADMIN and the deal's team."""
        proposal = await info.context.call(fields.accept_proposal, input.id)
        return DealFieldPayload(field=await field_of(info.context, proposal.deal_id, proposal.key))

    @mutation
    async def reject_proposal(self, info: Info, input: RejectProposalInput) -> DealFieldPayload:
        """The value is not proposed again without new evidence. For ADMIN and the deal's team."""
        proposal = await info.context.call(fields.reject_proposal, input.id)
        return DealFieldPayload(field=await field_of(info.context, proposal.deal_id, proposal.key))
