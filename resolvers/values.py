"""A deal's field values, their history and proposals."""

from datetime import datetime

import strawberry
from strawberry.scalars import JSON

from domain import deals
from domain.changes import Change, ChangeKind
from domain.deals import FieldValue
from domain.fields import Signal
from domain.values import display
from persistence.pages import Listing
from resolvers.base import Node, Payload, doc, object_type, resolver
from resolvers.connections import Connection, paged
from resolvers.context import Info
from resolvers.definitions import FieldDefinition
from resolvers.events import Evidence
from resolvers.runs import Run, run_by_id
from resolvers.writers import Writer

_HISTORY = Listing(Change, ("deal_id", "key"), ("position",), True, (("kind", ChangeKind.FIELD_WRITTEN),))


@object_type
class FieldChange:
    """One write to a field."""

    key: str = doc("The field's key.")
    value: JSON | None = doc("The value written.")
    text: str | None = doc("That value for display.")
    signal: Signal | None = doc("The signal written.")
    reason: str | None = doc("The agent's reason.")
    evidence: list[Evidence] = doc("The quotes given with it.")
    at: datetime = doc("When it was written.")
    by: Writer = doc("Who wrote it.")
    run_id: strawberry.Private[str | None]

    @resolver
    async def run(self, info: Info) -> Run | None:
        """The run that wrote or proposed it."""
        return await run_by_id(info.context, self.run_id)

    @staticmethod
    def of(change: Change) -> "FieldChange":
        value = change.after
        assert isinstance(value, FieldValue) and value.writer
        return FieldChange(
            key=value.key,
            value=JSON(value.value),
            text=value.text,
            signal=value.signal,
            reason=value.reason,
            evidence=[Evidence.of(item) for item in value.evidence],
            at=change.at,
            by=Writer.of(value.writer),
            run_id=value.writer.run_id,
        )


@object_type
class DealField(Node):
    """A field on one deal. It exists for every definition, with a null value until one is written."""

    key: str = doc("The definition's key.")
    definition: FieldDefinition = doc("Its type, rules and owner.")
    value: JSON | None = doc(
        'A string for text, select and date (ISO); a number; a boolean; {amount: "1200.50", currency: "EUR"}.'
    )
    text: str | None = doc("The value for display.")
    signal: Signal | None = doc("Null means unknown.")
    reason: str | None = doc("The agent's reason for the value and signal.")
    evidence: list[Evidence] = doc("Up to five checked quotes.")
    pinned: bool = doc("A person set it, so an agent can only propose a change.")
    updated_at: datetime | None = doc("When it was last written.")
    updated_by: Writer | None = doc("Who last wrote it.")
    record: strawberry.Private[FieldValue]

    @resolver
    async def history(self, info: Info, first: int = 20, after: str | None = None) -> Connection[FieldChange]:
        """Newest first."""
        return await paged(
            info.context, _HISTORY, (self.record.deal_id, self.key), first, after, FieldChange.of
        )

    @staticmethod
    def of(value: FieldValue, definition: FieldDefinition) -> "DealField":
        return DealField(
            id=f"value_{value.deal_id}.{value.key}",
            key=value.key,
            definition=definition,
            value=JSON(value.value),
            text=value.text,
            signal=value.signal,
            reason=value.reason,
            evidence=[Evidence.of(item) for item in value.evidence],
            pinned=value.pinned,
            updated_at=value.updated_at,
            updated_by=Writer.of(value.writer) if value.writer else None,
            record=value,
        )


@object_type
class DealFieldPayload(Payload):
    """A deal's field after a change."""

    field: DealField | None = doc("Null on failure.", default=None)


@object_type
class Proposal(Node):
    """An agent's write that waits for a person. A field has at most one open."""

    key: str = doc("The field's key.")
    value: JSON | None = doc("The value proposed.")
    text: str | None = doc("That value for display.")
    signal: Signal | None = doc("The signal proposed.")
    reason: str | None = doc("The agent's reason.")
    evidence: list[Evidence] = doc("Its checked quotes.")
    created_at: datetime = doc("When it was made.")
    created_by: Writer = doc("The agent that made it.")
    record: strawberry.Private[deals.Proposal]

    @staticmethod
    def of(proposal: deals.Proposal) -> "Proposal":
        return Proposal(
            id=proposal.id,
            key=proposal.key,
            value=JSON(proposal.value),
            text=display(proposal.value),
            signal=proposal.signal,
            reason=proposal.reason,
            evidence=[Evidence.of(item) for item in proposal.evidence],
            created_at=proposal.created_at,
            created_by=Writer.of(proposal.writer),
            record=proposal,
        )
