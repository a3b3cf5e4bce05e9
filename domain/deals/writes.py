"""The one rule that decides every write to a field, whoever makes it."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from domain.common import text
from domain.common.errors import Conflict, Forbidden, Invalid
from domain.common.similarity import says_the_same
from domain.deals.changes import Change, ChangeKind
from domain.deals.context import DealContext
from domain.deals.deals import FieldValue, Proposal, ProposalStatus
from domain.deals.evidence import Evidence, from_buyer, newest_date, said_at
from domain.deals.values import Value, display, fit
from domain.people.stakeholders import is_stakeholder_key
from domain.playbooks.fields import FieldDefinition, FieldType, Signal
from domain.timeline.events import Event
from domain.workspaces.writers import Writer, WriterKind

NO_BUYER_QUOTE = "Held at yellow: no quote is from the buyer."


@dataclass(frozen=True, slots=True)
class Write:
    """A request to give a field a value."""

    key: str
    value: object
    writer: Writer
    signal: Signal | None = None
    reason: str | None = None
    quotes: tuple[str, ...] = ()  # an agent's
    seen_revision: int = 0  # of the value, when an agent read it
    prompted_by: tuple[Event, ...] = ()  # the events that are new to an agent
    pin: bool = True  # a person's


class WriteOutcome(StrEnum):
    WRITTEN = "written"
    UNCHANGED = "unchanged"
    SKIPPED = "skipped, as it is pinned"
    PROPOSED = "proposed, for a person to accept"


@dataclass(frozen=True, slots=True)
class Decision:
    """The outcome of a write, and the changes to store for it."""

    outcome: WriteOutcome
    changes: tuple[Change, ...] = ()


class StaleRead(Conflict):
    """Someone changed the value after the agent read it."""


def decide(context: DealContext, write: Write) -> Decision:
    """Returns what to store for a write, or raises a DomainError that says why it is refused."""
    field = context.field(write.key)
    current = context.state.value(field.key)
    value = fitted(context, field, write.value)
    if write.writer.kind is WriterKind.AGENT:
        return _by_agent(context, field, current, value, write)
    if write.writer.kind is WriterKind.USER:
        given = replace(
            _settled(context, current, value, current.last_sent), signal=write.signal, pinned=write.pin
        )
        return _given(context, given, write.writer)
    return _from_source(context, current, value, write.writer)


def written(context: DealContext, value: FieldValue, writer: Writer) -> Change:
    """Returns the change that makes `value` the field's next revision."""
    before = context.state.values.get(value.key)
    revision = before.revision + 1 if before else 1
    after = replace(
        value, text=display(value.value), updated_at=context.now, writer=writer, revision=revision
    )
    field = context.find_field(value.key)
    message = f"{field.label if field else value.key}: {after.text or 'cleared':.200}"
    return Change(ChangeKind.FIELD_WRITTEN, message, before, after, value.key, writer, value.deal_id)


def marked(context: DealContext, value: FieldValue, message: str, writer: Writer) -> Change:
    """Returns the change that stores a field's pin, or what a source last sent, without a new revision."""
    before = context.state.values.get(value.key)
    return Change(ChangeKind.FIELD_MARKED, message, before, value, value.key, writer, value.deal_id)


def as_claimed(value: FieldValue) -> FieldValue:
    """Returns the value with the signal and reason that its writer gave, before any hold at YELLOW."""
    if not value.held_at_yellow:
        return value
    reason = (value.reason or "").removeprefix(NO_BUYER_QUOTE).strip() or None
    return replace(value, signal=Signal.GREEN, reason=reason, held_at_yellow=False)


def with_checked_signal(field: FieldDefinition, value: FieldValue) -> FieldValue:
    """Holds a GREEN value at YELLOW if the rubric needs a buyer's quote and there is none.

    It is safe to apply again after sides change.
    """
    value = as_claimed(value)
    if value.signal is Signal.GREEN and field.needs_buyer_evidence and not from_buyer(value.evidence):
        reason = f"{NO_BUYER_QUOTE} {value.reason or ''}".strip()
        value = replace(value, signal=Signal.YELLOW, reason=reason, held_at_yellow=True)
    return value


def accept(context: DealContext, proposal: Proposal, person: Writer) -> tuple[Change, ...]:
    """Returns the changes that close a proposal and write its value.

    The value stays the agent's in the history; the log says who accepted it.
    """
    closing = close(proposal, ProposalStatus.ACCEPTED, person)
    current = context.state.value(proposal.key)
    if current.value != proposal.replaces:
        name = context.field(proposal.key).label if is_stakeholder_key(proposal.key) else proposal.key
        raise Conflict(f"{name} has changed since this was proposed. It is now {current.text!r:.200}.")
    accepted = replace(
        current,
        value=fitted(context, context.field(proposal.key), proposal.value),
        signal=proposal.signal,
        reason=proposal.reason,
        evidence=proposal.evidence,
        held_at_yellow=proposal.held_at_yellow,
        pinned=False,
        # A person stands behind it now, so mail older than its quotes does not overwrite it.
        settled_at=newest_date(proposal.evidence) or current.settled_at,
    )
    return closing, replace(written(context, accepted, proposal.writer), writer=person)


def set_pin(context: DealContext, key: str, pinned: bool, person: Writer) -> tuple[Change, ...]:
    field, current = context.field(key), context.state.value(key)
    message = f"{field.label} {'pinned' if pinned else 'unpinned'}"
    if current.pinned == pinned:
        return ()
    return (marked(context, replace(current, pinned=pinned), message, person),)


def restore(context: DealContext, old: FieldValue, person: Writer) -> Change:
    """Writes an earlier value as new history, checked against the field and the timeline as they are now."""
    field, events = context.field(old.key), {event.id: event for event in context.timeline}
    evidence = tuple(
        replace(item, author=events[item.event_id].passages[item.passage].author)
        for item in old.evidence
        if item.event_id in events and item.passage < len(events[item.event_id].passages)
        if item.end  # or it was blanked, when its event was off the deal for a time
    )
    value = replace(old, value=fitted(context, field, old.value), evidence=evidence)
    by_agent = old.held_at_yellow or bool(old.evidence)
    return written(context, with_checked_signal(field, value) if by_agent else value, person)


def reject_written(context: DealContext, value: FieldValue, person: Writer) -> Change:
    """Remembers an agent's value that a person takes back, as a proposal that they rejected."""
    rejected = replace(_proposal(context, value, value.writer or person), status=ProposalStatus.REJECTED)
    message = f"The value of {value.key} was rejected"
    return Change(ChangeKind.VALUE_REJECTED, message, None, rejected, rejected.id, person)


def close(proposal: Proposal, status: ProposalStatus, writer: Writer) -> Change:
    if proposal.status is not ProposalStatus.OPEN:
        raise Conflict(f"This proposal is already {proposal.status.lower()}.")
    message = f"Proposal for {proposal.key} {status.lower()}"
    closed = replace(proposal, status=status)
    return Change(ChangeKind.PROPOSAL_CLOSED, message, proposal, closed, proposal.id, writer)


def fitted(context: DealContext, field: FieldDefinition, given: object) -> Value:
    held = context.state.value(field.key).value
    currency = held["currency"] if isinstance(held, dict) else context.workspace.currency
    return fit(field, given, currency=currency, most_characters=context.limits.text_characters)


def _settled(
    context: DealContext, current: FieldValue, value: Value, last_sent: dict[str, Value]
) -> FieldValue:
    """Builds a value from a person or the CRM, which keeps nothing of an agent's judgement."""
    return FieldValue(current.deal_id, current.key, value, settled_at=context.now, last_sent=last_sent)


def _given(context: DealContext, new: FieldValue, writer: Writer) -> Decision:
    """Writes a person's or the CRM's value, and closes any proposal that asked for it."""
    keeps_value = new.value == context.state.value(new.key).value  # so only its signal is at issue
    met = (
        close(proposal, ProposalStatus.REPLACED, writer)
        for proposal in context.state.proposals_with(ProposalStatus.OPEN, new.key)
        if proposal.value == new.value and (not keeps_value or proposal.signal is new.signal)
    )
    return Decision(WriteOutcome.WRITTEN, (*met, written(context, new, writer)))


def _from_source(context: DealContext, current: FieldValue, value: Value, writer: Writer) -> Decision:
    source = f"sync:{writer.user_id}" if writer.kind is WriterKind.SYNC else "import"
    if source in current.last_sent and current.last_sent[source] == value:
        return Decision(WriteOutcome.UNCHANGED)
    last_sent = {**current.last_sent, source: value}
    if value == current.value:
        # Remembered all the same, or the source's later return to its earlier value would be ignored.
        note = marked(context, replace(current, last_sent=last_sent), f"{current.key} confirmed", writer)
        return Decision(WriteOutcome.UNCHANGED, (note,))
    if current.pinned and writer.kind is WriterKind.IMPORT:
        return Decision(WriteOutcome.SKIPPED)
    return _given(context, _settled(context, current, value, last_sent), writer)


def _by_agent(
    context: DealContext, field: FieldDefinition, current: FieldValue, value: Value, write: Write
) -> Decision:
    owner = context.playbook.owner(field)
    if owner.id != write.writer.agent_id:
        raise Forbidden(f"{field.key} is owned by {owner.name}. Only its owner may write it.")
    if field.agent_edits_forbidden or not owner.header.enabled:
        raise Forbidden(f"{field.key} is locked against agents.")

    evidence = context.lookups.quotes.find_all(write.quotes)
    reason = text.optional(write.reason, "The reason", most=context.limits.text_characters)
    new = replace(current, value=value, signal=write.signal, reason=reason, evidence=evidence)
    new = with_checked_signal(field, replace(new, held_at_yellow=False))
    if _is_same(new, current):
        return Decision(WriteOutcome.UNCHANGED)

    reports_gap = field.type is FieldType.TEXT and write.signal is Signal.RED
    if field.needs_quote and not evidence and not reports_gap:
        raise Invalid(f"{field.key} needs a quote from the timeline.")
    if current.settled_at and _rests_on_the_past(current, current.settled_at, evidence, write):
        raise Conflict(
            f"A person or the CRM set {field.key} on {current.settled_at:%Y-%m-%d %H:%M} UTC, "
            f"after your newest {'quote' if evidence else 'event'}. Old mail does not overwrite the present."
        )

    open_proposals = context.state.proposals_with(ProposalStatus.OPEN, field.key)
    replaced = tuple(close(proposal, ProposalStatus.REPLACED, write.writer) for proposal in open_proposals)
    guarded = field.approval_required_options
    crosses = value != current.value and (value in guarded or current.value in guarded)
    if current.pinned or field.agent_requires_approval or crosses:
        if any(_is_same(new, p) and p.replaces == current.value for p in open_proposals):
            return Decision(WriteOutcome.PROPOSED)
        return Decision(WriteOutcome.PROPOSED, (*replaced, _proposed(context, field, new, write.writer)))

    if current.revision != write.seen_revision and current.writer != write.writer:
        raise StaleRead(f"Someone changed {field.key} since you read it. It is now {current.text!r}.")
    if (new.value, new.signal) != (current.value, current.signal):
        _refuse_if_rejected(context, field, new)
    return Decision(WriteOutcome.WRITTEN, (*replaced, written(context, new, write.writer)))


def _rests_on_the_past(
    current: FieldValue, settled_at: datetime, evidence: tuple[Evidence, ...], write: Write
) -> bool:
    if evidence:
        newest = newest_date(evidence)
        return newest is None or newest < settled_at
    # Leaving out the quote is no way for old mail to replace what the CRM holds.
    is_the_crms = current.writer is not None and current.writer.kind in (WriterKind.SYNC, WriterKind.IMPORT)
    is_old = [event.undated or said_at(event) < settled_at for event in write.prompted_by]
    return is_the_crms and current.value is not None and bool(is_old) and all(is_old)


def _refuse_if_rejected(context: DealContext, field: FieldDefinition, new: FieldValue) -> None:
    keeps_value = new.value == context.state.value(field.key).value  # so only its signal is at issue
    for rejected in context.state.proposals_with(ProposalStatus.REJECTED, field.key):
        reworded = field.type is FieldType.TEXT and says_the_same(str(new.value), str(rejected.value))
        repeats = (new.value == rejected.value or reworded) and (
            not keeps_value or new.signal is rejected.signal
        )
        if repeats and not _has_new_evidence(new.evidence, rejected):
            raise Conflict(
                f"A person rejected this value for {field.key}, and you have no new evidence. "
                "It takes a quote from an event that arrived since."
            )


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
        events_known=max((event.number for event in context.timeline), default=0),
        writer=writer,
        created_at=context.now,
    )


def _proposed(context: DealContext, field: FieldDefinition, new: FieldValue, writer: Writer) -> Change:
    _refuse_if_rejected(context, field, new)
    proposal = _proposal(context, new, writer)
    message = f"Proposed for {field.label}: {display(new.value) or 'clear it':.200}"
    return Change(ChangeKind.PROPOSAL_MADE, message, None, proposal, proposal.id, writer)


def _has_new_evidence(evidence: tuple[Evidence, ...], rejected: Proposal) -> bool:
    known = {item.quote.casefold() for item in rejected.evidence}
    return any(e.event_number > rejected.events_known and e.quote.casefold() not in known for e in evidence)


def _is_same(one: FieldValue, other: FieldValue | Proposal) -> bool:
    return (one.value, one.signal, set(one.evidence)) == (other.value, other.signal, set(other.evidence))
