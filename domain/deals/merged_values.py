"""Merging one deal's values and proposals into another's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from domain.deals import history, proposals
from domain.deals.changes import Change, ChangeKind
from domain.deals.context import DealContext
from domain.deals.crm_values import IMPORT
from domain.deals.deals import Deal, DealState, FieldValue, Proposal, ProposalStatus
from domain.deals.evidence import Evidence
from domain.deals.merge_reports import MergeConflict, MergeConflictKind, MergeReport
from domain.deals.playbook_mapping import PlaybookMapping, field_key, is_blank, is_shelved, shelf_key
from domain.deals.values import as_choices, display
from domain.people import stakeholders
from domain.playbooks.fields import Signal
from domain.timeline.events import Event
from domain.workspaces.writers import SYSTEM, Writer, WriterKind

_MERGED_SOURCE = "merged:"  # in `last_sent`, before the id of a deal that was merged in


def was_sent_before_merging(context: DealContext, key: str, given: object) -> bool:
    """Says whether an import last gave this to a deal that was then merged in, so that it is no news."""
    value, last_sent = history.fitted(context, context.field(key), given), context.state.value(key).last_sent
    return any(source.startswith(_MERGED_SOURCE) and sent == value for source, sent in last_sent.items())


class ValueMerge:
    """Works out the changes to the kept deal's values and proposals, and adds to the merge's report."""

    def __init__(
        self, other: DealState, mapping: PlaybookMapping, person: Writer, report: MergeReport
    ) -> None:
        self._other, self._mapping, self._person, self._report = other, mapping, person, report

    def changes(self, context: DealContext, places: Mapping[str, Event]) -> list[Change]:
        """`places` gives each of the other's events as it stands on the kept deal, by its old id."""
        keys = _stakeholder_keys(self._other.deal, context.state.deal)
        changes: list[Change] = []
        for theirs in self._other.values.values():
            if not is_blank(theirs):
                moved = replace(
                    theirs,
                    deal_id=context.state.deal.id,
                    key=keys.get(theirs.key, theirs.key),
                    evidence=_repointed(theirs.evidence, places),
                )
                changes += self._value(context.after(changes), moved)
        for old in self._other.proposals.values():
            proposal = replace(
                old,
                deal_id=context.state.deal.id,
                key=keys.get(old.key, old.key),
                evidence=_repointed(old.evidence, places),
                events_known=context.state.deal.last_event_number,
            )
            changes += self._proposal(context.after(changes), proposal)
        return changes

    def _value(self, context: DealContext, theirs: FieldValue) -> Iterator[Change]:
        mapping, key = self._mapping, theirs.key
        misfit = mapping.misfit(key, theirs.value)
        if misfit is None:
            yield from self._fitting_value(context, context.state.value(key), mapping.value(theirs))
            return
        is_archived_here = mapping.source.id == mapping.target.id
        shelf = key if is_shelved(key) or is_archived_here else shelf_key(key, mapping.source.id)
        if is_blank(context.state.value(shelf)):
            change = history.written(context, replace(theirs, key=shelf), theirs.writer or self._person)
            # As with an import's writes, no CRM is told of a value that the deal does not show.
            yield replace(change, writer=replace(self._person, kind=WriterKind.IMPORT))
        own = context.state.value(field_key(key))
        self._conflict(context, MergeConflictKind.UNMAPPED_VALUE, own, theirs, misfit.message)

    def _fitting_value(self, context: DealContext, own: FieldValue, theirs: FieldValue) -> Iterator[Change]:
        last_sent = {**theirs.last_sent, **own.last_sent}
        if IMPORT in theirs.last_sent:
            last_sent[_MERGED_SOURCE + self._other.deal.id] = theirs.last_sent[IMPORT]
        if is_blank(own) or (_reports_gap(own) and not _reports_gap(theirs)):
            self._report.filled_keys.append(own.key)
            yield from proposals.replace_open(context, own.key, self._person)
            filled = replace(theirs, last_sent=last_sent)
            yield replace(history.written(context, filled, theirs.writer or self._person), writer=SYSTEM)
            return
        after = replace(own, last_sent=last_sent)
        if (choices := _joined_choices(own, theirs)) and choices != own.value:
            self._report.filled_keys.append(own.key)
            yield from proposals.replace_open(context, own.key, self._person)
            joined = replace(
                after, value=choices, evidence=tuple(dict.fromkeys((*own.evidence, *theirs.evidence)))
            )
            yield replace(history.written(context, joined, own.writer or self._person), writer=SYSTEM)
            return
        if own.value == theirs.value and (own.signal is theirs.signal or not theirs.pinned):
            evidence = tuple(dict.fromkeys((*own.evidence, *theirs.evidence)))
            after = replace(after, pinned=own.pinned or theirs.pinned, evidence=evidence)
        elif theirs.pinned and context.find_field(own.key):
            outcome = "The kept value stays. The other was pinned, so it becomes a proposal."
            self._conflict(context, MergeConflictKind.VALUE, own, theirs, outcome)
            yield from proposals.replace_open(context, own.key, self._person)
            yield self._proposed(context, own, theirs)
        elif not _reports_gap(theirs) and not choices:
            self._conflict(context, MergeConflictKind.VALUE, own, theirs, "The kept value stays.")
        if after != own:
            yield history.marked(context, after, f"{own.key} was merged", self._person)

    def _proposed(self, context: DealContext, own: FieldValue, pinned: FieldValue) -> Change:
        proposal = Proposal(
            id=context.new_id("proposal"),
            deal_id=own.deal_id,
            key=own.key,
            value=pinned.value,
            signal=pinned.signal,
            reason=f"This was pinned on {self._other.deal.name}, which was merged into this deal.",
            evidence=pinned.evidence,
            held_at_yellow=pinned.held_at_yellow,
            replaces=own.value,
            events_known=context.state.deal.last_event_number,
            writer=pinned.writer or self._person,
            created_at=context.now,
        )
        message = f"Proposed for {own.key}: {pinned.text or 'clear it':.200}"
        return Change(ChangeKind.PROPOSAL_MADE, message, None, proposal, proposal.id, self._person)

    def _proposal(self, context: DealContext, theirs: Proposal) -> Iterator[Change]:
        """Brings over a rejection, or an open proposal that could still be accepted."""
        state, new = context.state, self._mapping.proposal(theirs)
        own, message = state.value(theirs.key), f"Merged in a proposal for {theirs.key}"
        if theirs.status is not ProposalStatus.OPEN:
            if new:
                yield Change(ChangeKind.PROPOSAL_CHANGED, message, None, new, new.id, self._person)
            return
        is_free = context.find_field(own.key) and not state.proposals_with(ProposalStatus.OPEN, own.key)
        if new and is_free and new.replaces == own.value:
            yield Change(ChangeKind.PROPOSAL_MADE, message, None, new, new.id, self._person)
        else:
            self._conflict(context, MergeConflictKind.PROPOSAL, own, theirs, "The proposal is withdrawn.")

    def _conflict(
        self,
        context: DealContext,
        kind: MergeConflictKind,
        own: FieldValue,
        theirs: FieldValue | Proposal,
        outcome: str,
    ) -> None:
        field, pinned = context.find_field(own.key), isinstance(theirs, FieldValue) and theirs.pinned
        label = field.label if field else self._mapping.label(own.key)
        conflict = MergeConflict(kind, label, own.text, display(theirs.value), outcome, own.key, pinned)
        self._report.conflicts.append(conflict)


def _stakeholder_keys(other: Deal, merged: Deal) -> dict[str, str]:
    """Maps the key of each role and stance on the other deal to that of the same person's on the merged one."""
    keys = {}
    for theirs in other.contacts:
        same = [one for one in merged.contacts if one.person_id == theirs.person_id]
        for contact in (same or [one for one in merged.contacts if one.is_same(theirs)])[:1]:
            for trait in stakeholders.Trait:
                keys[stakeholders.key_of(theirs, trait)] = stakeholders.key_of(contact, trait)
    return keys


def _joined_choices(own: FieldValue, theirs: FieldValue) -> list[str] | None:
    """Returns the choices of two multi-selects together, unless a person's pin says that one is complete."""
    if isinstance(own.value, list) and isinstance(theirs.value, list) and not (own.pinned or theirs.pinned):
        return as_choices([*own.value, *theirs.value])
    return None


def _reports_gap(value: FieldValue) -> bool:
    """Says whether a value is only an agent's note that it found nothing."""
    by_agent = value.writer is not None and value.writer.kind is WriterKind.AGENT
    return by_agent and value.signal is Signal.RED and not value.evidence and not value.pinned


def _repointed(evidence: Sequence[Evidence], places: Mapping[str, Event]) -> tuple[Evidence, ...]:
    return tuple(
        replace(item, event_id=event.id, event_number=event.number)
        for item in evidence
        if (event := places.get(item.event_id))
    )
