"""Writing a deal's fields."""

import strawberry
from strawberry.scalars import JSON

from domain.fields import Signal
from domain.services import fields
from resolvers.base import doc, input_type, mutation, optional
from resolvers.context import Info
from resolvers.deal_operations import FieldValueInput
from resolvers.deals import DealPayload, deal_by_id, field_of
from resolvers.values import DealFieldPayload


@input_type
class SetFieldValueInput:
    """A person's edit."""

    deal_id: strawberry.ID = doc("The deal.")
    key: str = doc("The field's key.")
    value: JSON | None = optional("In the form of `DealField.value`. Null clears the field.")
    signal: Signal | None = optional("By default, none.")
    pin: bool = doc("While it is pinned, an agent can only propose a change.", default=True)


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
class Mutation:
    @mutation
    async def set_field_value(self, info: Info, input: SetFieldValueInput) -> DealFieldPayload:
        """Writes a value whoever owns the field. For ADMIN and the deal's seller."""
        context = info.context
        await context.call(
            fields.set_field_value, input.deal_id, input.key, input.value, input.signal, input.pin
        )
        return DealFieldPayload(field=await field_of(context, input.deal_id, input.key))

    @mutation
    async def sync_fields(self, info: Info, input: SyncFieldsInput) -> DealPayload:
        """Writes values whatever their owner, lock or pin, except those that this caller last sent. For
        ADMIN and INTEGRATION."""
        await info.context.call(fields.sync_fields, input.deal_id, [(v.key, v.value) for v in input.values])
        return DealPayload(deal=await deal_by_id(info.context, input.deal_id))

    @mutation
    async def accept_proposal(self, info: Info, input: AcceptProposalInput) -> DealFieldPayload:
        """Writes the proposed value and releases the pin, or gives CONFLICT if the value has changed since.
        For ADMIN and the deal's seller."""
        proposal = await info.context.call(fields.accept_proposal, input.id)
        return DealFieldPayload(field=await field_of(info.context, proposal.deal_id, proposal.key))

    @mutation
    async def reject_proposal(self, info: Info, input: RejectProposalInput) -> DealFieldPayload:
        """The value is not proposed again without new evidence. For ADMIN and the deal's seller."""
        proposal = await info.context.call(fields.reject_proposal, input.id)
        return DealFieldPayload(field=await field_of(info.context, proposal.deal_id, proposal.key))
