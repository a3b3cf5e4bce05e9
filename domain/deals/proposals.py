"""Proposals: values that wait for a person, and the rejections that keep a value from coming back."""

from collections.abc import Sequence
from dataclasses import replace

from domain.common.errors import Conflict
from domain.common.similarity import says_the_same
from domain.deals import history
from domain.deals.changes import Change, ChangeKind
from domain.deals.context import DealContext
from domain.deals.deals import FieldValue, Proposal, ProposalStatus
from domain.deals.evidence import Evidence, from_buyer, newest_date
from domain.deals.values import Value, display
from domain.people.stakeholders import is_stakeholder_key
from domain.playbooks.fields import FieldDefinition, FieldType
from domain.workspaces.writers import SYSTEM, Writer


def propose(
    context: DealContext, new: FieldValue, writer: Writer, *, buyer_said_otherwise: bool = False
) -> Change:
    """Returns the change that proposes `new` in place of the field's present value."""
    proposal = replace(_proposal(context, new, writer), buyer_said_otherwise=buyer_said_otherwise)
    what = "The buyer said otherwise on" if buyer_said_otherwise else "Proposed for"
    message = f"{what} {context.field(new.key).label}: {display(new.value) or 'clear it':.200}"
    return Change(ChangeKind.PROPOSAL_MADE, message, None, proposal, proposal.id, writer)


def accept(context: DealContext, proposal: Proposal, person: Writer) -> tuple[Change, ...]:
    """Returns the changes that close a proposal and write its value.

    The value stays the agent's in the history; the log says who accepted it.
    """
    current = context.state.value(proposal.key)
    if proposal.status is not ProposalStatus.ACCEPTED and current.value != proposal.replaces:
        name = context.field(proposal.key).label if is_stakeholder_key(proposal.key) else proposal.key
        raise Conflict(f"{name} has changed since this was proposed. It is now {current.text!r:.200}.")
    closing = close(proposal, ProposalStatus.ACCEPTED, person)
    accepted = replace(
        as_value(proposal),
        value=history.fitted(context, context.field(proposal.key), proposal.value),
        last_sent=current.last_sent,
        # A person stands behind it now, so mail older than its quotes does not overwrite it.
        settled_at=newest_date(proposal.evidence) or current.settled_at,
    )
    return closing, replace(history.written(context, accepted, proposal.writer), writer=person)


def close(proposal: Proposal, status: ProposalStatus, writer: Writer) -> Change:
    if proposal.status is not ProposalStatus.OPEN:
        raise Conflict(f"This proposal is already {proposal.status.lower()}.")
    message = f"Proposal for {proposal.key} {status.lower()}"
    closed = replace(proposal, status=status)
    return Change(
        ChangeKind.PROPOSAL_CLOSED, message, proposal, closed, proposal.id, writer, proposal.deal_id
    )


def replace_open(context: DealContext, key: str, writer: Writer) -> tuple[Change, ...]:
    """Returns the change that closes the field's open proposal, if it has one."""
    waiting = context.state.proposals_with(ProposalStatus.OPEN, key)
    return tuple(close(proposal, ProposalStatus.REPLACED, writer) for proposal in waiting)


def close_if_outdated(proposal: Proposal, present: Value) -> Change | None:
    """Closes an open proposal whose field has changed, or that has lost the buyer's words that it reported."""
    if present != proposal.replaces:
        return close(proposal, ProposalStatus.REPLACED, SYSTEM)
    if proposal.buyer_said_otherwise and not from_buyer(proposal.evidence):
        return close(proposal, ProposalStatus.WITHDRAWN, SYSTEM)
    return None


def as_value(proposal: Proposal) -> FieldValue:
    """Returns what a proposal would put in its field."""
    return FieldValue(
        proposal.deal_id,
        proposal.key,
        proposal.value,
        signal=proposal.signal,
        reason=proposal.reason,
        evidence=proposal.evidence,
        held_at_yellow=proposal.held_at_yellow,
        writer=proposal.writer,
    )


def reject_written(context: DealContext, value: FieldValue, person: Writer) -> Change:
    """Remembers an agent's value that a person takes back, as a proposal that they rejected."""
    rejected = replace(_proposal(context, value, value.writer or person), status=ProposalStatus.REJECTED)
    message = f"The value of {value.key} was rejected"
    return Change(ChangeKind.VALUE_REJECTED, message, None, rejected, rejected.id, person)


def was_rejected(context: DealContext, field: FieldDefinition, new: FieldValue) -> bool:
    """Says whether a person has rejected this value, and no quote for it has arrived since."""
    keeps_value = new.value == context.state.value(field.key).value  # so only its signal is at issue
    for rejected in context.state.proposals_with(ProposalStatus.REJECTED, field.key):
        reworded = field.type is FieldType.TEXT and says_the_same(str(new.value), str(rejected.value))
        repeats = (new.value == rejected.value or reworded) and (
            not keeps_value or new.signal is rejected.signal
        )
        if repeats and not _has_new_evidence(new.evidence, rejected):
            return True
    return False


def _has_new_evidence(evidence: Sequence[Evidence], rejected: Proposal) -> bool:
    known = {item.quote.casefold() for item in rejected.evidence}
    return any(e.event_number > rejected.events_known and e.quote.casefold() not in known for e in evidence)


def _proposal(context: DealContext, new: FieldValue, writer: Writer) -> Proposal:
    return Proposal(
        id=context.new_id("proposal"),
        deal_id=new.deal_id,
        key=new.key,
        value=new.value,
        signal=new.signal,
        reason=new.reason,
        evidence=new.evidence,
        held_at_yellow=new.held_at_yellow,
        replaces=context.state.value(new.key).value,
        events_known=context.events_known,
        writer=writer,
        created_at=context.now,
    )
