"""Merging one deal into another. The kept deal's word wins, and the other's fills its blanks."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import count

from domain.common.errors import LimitExceeded
from domain.common.similarity import says_the_same
from domain.deals import schedules, tasks, writes
from domain.deals.changes import Change, ChangeKind
from domain.deals.context import DealContext
from domain.deals.deals import Deal, DealState, FieldValue, Proposal, ProposalStatus, Task, TaskStatus
from domain.deals.evidence import Evidence
from domain.deals.playbook_mapping import PlaybookMapping, is_blank, is_shelved, shelf_key
from domain.deals.values import display
from domain.people import contacts
from domain.people.people import Contact, ContactOrigin
from domain.playbooks.documents import Document
from domain.timeline.events import Event
from domain.workspaces import access
from domain.workspaces.config import Config
from domain.workspaces.writers import SYSTEM, Writer, WriterKind

_MERGED_SOURCE = "merged:"  # in `last_sent`, before the id of a deal that was merged in


class MergeConflictKind(StrEnum):
    VALUE = "VALUE"
    UNMAPPED_VALUE = "UNMAPPED_VALUE"
    PROPOSAL = "PROPOSAL"
    ACCOUNT = "ACCOUNT"
    CONTACT = "CONTACT"
    TASK = "TASK"
    DOCUMENT = "DOCUMENT"


@dataclass(frozen=True, slots=True)
class MergeConflict:
    """Something of the other deal that the kept one cannot take as it stands."""

    kind: MergeConflictKind
    label: str
    kept: str | None
    other: str | None
    outcome: str
    key: str | None = None  # of a field
    pinned: bool = False  # on the other deal


@dataclass(slots=True)
class MergeReport:
    events: int = 0
    duplicate_events: int = 0
    tasks: int = 0
    documents: int = 0
    stopped_runs: int = 0
    filled_keys: list[str] = field(default_factory=list)
    added_contacts: list[Contact] = field(default_factory=list)
    added_user_ids: list[str] = field(default_factory=list)
    conflicts: list[MergeConflict] = field(default_factory=list)


def was_sent_before_merging(context: DealContext, key: str, given: object) -> bool:
    """Says whether an import last gave this to a deal that was then merged in, so that it is no news."""
    value, last_sent = writes.fitted(context, context.field(key), given), context.state.value(key).last_sent
    return any(source.startswith(_MERGED_SOURCE) and sent == value for source, sent in last_sent.items())


class DealMerge:
    """Works out the changes to the kept deal, part by part, and reports on them."""

    def __init__(self, other: DealState, mapping: PlaybookMapping, person: Writer) -> None:
        self._other, self._mapping, self._person = other, mapping, person
        self.report = MergeReport()

    def deal_change(self, kept: Deal, config: Config) -> Change:
        """Returns the change that gives the kept deal the other's people, account and team."""
        other = self._other.deal
        team = replace(
            kept,
            seller_id=kept.seller_id or other.seller_id,
            collaborator_ids=(*kept.collaborator_ids, *other.team),
        )
        after = replace(
            team,
            collaborator_ids=access.checked_collaborators(config, team, team.collaborator_ids),
            former_team=tuple(dict.fromkeys((*kept.former_team, *other.former_team))),
            external_id=kept.external_id or other.external_id,
            opened_on=min(filter(None, (kept.opened_on, other.opened_on)), default=None),
        )
        after = self._with_account(
            contacts.with_contacts(after, self._contacts(kept), config.workspace), kept
        )
        self.report.added_user_ids = [id for id in after.team if id not in kept.team]
        return Change(ChangeKind.DEAL_UPDATED, f"Merged in {other.name}", kept, after, kept.id, self._person)

    def part_changes(self, context: DealContext, places: Mapping[str, Event]) -> list[Change]:
        """Returns the changes that bring over the values, proposals, tasks and documents.

        `places` gives each of the other's events as it stands on the kept deal, by its old id.
        """
        changes = list(self._values(context, places))
        changes += self._proposals(context.after(changes), places)
        changes += self._tasks(context)
        changes += self._documents(context)
        if self.report.conflicts:
            changes.append(self._record_of_conflicts(context))
        return changes

    def _conflict(
        self, kind: MergeConflictKind, label: str, kept: str | None, other: str | None, outcome: str
    ) -> None:
        self.report.conflicts.append(MergeConflict(kind, label, kept, other, outcome))

    def _field_conflict(
        self, kind: MergeConflictKind, own: FieldValue, theirs: FieldValue | Proposal, outcome: str
    ) -> None:
        label, pinned = self._mapping.label(own.key), isinstance(theirs, FieldValue) and theirs.pinned
        self.report.conflicts.append(
            MergeConflict(kind, label, own.text, display(theirs.value), outcome, own.key, pinned)
        )

    def _contacts(self, kept: Deal) -> list[Contact]:
        result = list(kept.contacts)
        for new in self._other.deal.contacts:
            same = (at for at, old in enumerate(kept.contacts) if _is_one_person(result[at], new))
            if (at := next(same, None)) is None:
                result.append(new)
                self.report.added_contacts.append(new)
                continue
            old = result[at]
            if old.side is not new.side:
                self._conflict(
                    MergeConflictKind.CONTACT, old.label, old.side, new.side, "The kept side stays."
                )
            result[at] = replace(
                old if old.email or not new.email else new,
                name=old.name or new.name,
                title=old.title or new.title,
                side=old.side,
                origin=new.origin if old.origin is ContactOrigin.AGENT else old.origin,
            )
        if len(result) > contacts.MOST_CONTACTS:
            raise LimitExceeded(f"A deal has at most {contacts.MOST_CONTACTS} contacts.", "merge_id")
        return result

    def _with_account(self, merged: Deal, kept: Deal) -> Deal:
        """Prefers an account that was given to one that was inferred, and then the kept deal's."""
        having = [deal for deal in (kept, self._other.deal) if deal.account]
        chosen = min(having, key=lambda deal: deal.account_inferred, default=None)
        if chosen is None or chosen.account is None:
            return merged
        own, theirs = kept.account, self._other.deal.account
        if own and theirs and own.id != theirs.id:
            outcome = f"The account is {chosen.account.name}."
            self._conflict(MergeConflictKind.ACCOUNT, "Account", own.name, theirs.name, outcome)
        # With contacts at two companies, nothing would be inferred any more.
        inferred = chosen.account_inferred and merged.account is not None
        return replace(merged, account=chosen.account, account_inferred=inferred)

    def _values(self, context: DealContext, places: Mapping[str, Event]) -> Iterator[Change]:
        mapping, state = self._mapping, context.state
        for key, theirs in self._other.values.items():
            if is_blank(theirs):
                continue
            theirs = replace(theirs, deal_id=state.deal.id, evidence=_repointed(theirs.evidence, places))
            misfit = mapping.misfit(key, theirs.value)
            if misfit is None:
                yield from self._value(context, state.value(key), mapping.value(theirs))
                continue
            is_archived_here = mapping.source.id == mapping.target.id
            shelf = key if is_shelved(key) or is_archived_here else shelf_key(key, mapping.source.id)
            if is_blank(state.value(shelf)):
                change = writes.written(context, replace(theirs, key=shelf), theirs.writer or self._person)
                # As with an import's writes, no CRM is told of a value that the deal does not show.
                yield replace(change, writer=replace(self._person, kind=WriterKind.IMPORT))
            own = state.value(key if key in mapping.target.fields else key.partition("@")[0])
            self._field_conflict(MergeConflictKind.UNMAPPED_VALUE, own, theirs, misfit.message)

    def _value(self, context: DealContext, own: FieldValue, theirs: FieldValue) -> Iterator[Change]:
        last_sent = {**theirs.last_sent, **own.last_sent}
        if "import" in theirs.last_sent:
            last_sent[_MERGED_SOURCE + self._other.deal.id] = theirs.last_sent["import"]
        if is_blank(own):
            self.report.filled_keys.append(own.key)
            filled = replace(theirs, last_sent=last_sent)
            yield replace(writes.written(context, filled, theirs.writer or self._person), writer=SYSTEM)
            return
        after = replace(own, last_sent=last_sent)
        if own.value == theirs.value and (own.signal is theirs.signal or not theirs.pinned):
            evidence = tuple(dict.fromkeys((*own.evidence, *theirs.evidence)))
            after = replace(after, pinned=own.pinned or theirs.pinned, evidence=evidence)
        elif theirs.pinned:
            outcome = "The kept value stays. The other was pinned, so it becomes a proposal."
            self._field_conflict(MergeConflictKind.VALUE, own, theirs, outcome)
            yield from self._proposed(context, own, theirs)
        else:
            self._field_conflict(MergeConflictKind.VALUE, own, theirs, "The kept value stays.")
        if after != own:
            yield writes.marked(context, after, f"{own.key} was merged", self._person)

    def _proposed(self, context: DealContext, own: FieldValue, pinned: FieldValue) -> Iterator[Change]:
        for earlier in context.state.proposals_with(ProposalStatus.OPEN, own.key):
            yield writes.close(earlier, ProposalStatus.REPLACED, self._person)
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
        yield Change(ChangeKind.PROPOSAL_MADE, message, None, proposal, proposal.id, self._person)

    def _proposals(self, context: DealContext, places: Mapping[str, Event]) -> Iterator[Change]:
        state = context.state
        for old in self._other.proposals.values():
            own, is_open = state.value(old.key), old.status is ProposalStatus.OPEN
            new = self._mapping.proposal(old)
            if new is None or (
                is_open and (new.replaces != own.value or state.proposals_with(ProposalStatus.OPEN, old.key))
            ):
                if is_open:
                    self._field_conflict(MergeConflictKind.PROPOSAL, own, old, "The proposal is withdrawn.")
                continue
            new = replace(
                new,
                deal_id=state.deal.id,
                evidence=_repointed(new.evidence, places),
                events_known=state.deal.last_event_number,
            )
            kind = ChangeKind.PROPOSAL_MADE if is_open else ChangeKind.PROPOSAL_CHANGED
            yield Change(kind, f"Merged in a proposal for {new.key}", None, new, new.id, self._person)

    def _tasks(self, context: DealContext) -> Iterator[Change]:
        for theirs in self._other.tasks.values():
            task = replace(theirs, deal_id=context.state.deal.id)
            task = self._with_schedule(context, self._unless_surplus(context.state, task))
            change = Change(ChangeKind.TASK_CREATED, task.description, None, task, task.id, self._person)
            context = context.after([change])
            self.report.tasks += 1
            yield change

    def _unless_surplus(self, state: DealState, task: Task) -> Task:
        """Closes an agent's task or recommendation that repeats an open one, or that there is no room for."""
        is_open = task.status in (TaskStatus.TODO, TaskStatus.RECOMMENDED)
        if not is_open or task.writer.kind is not WriterKind.AGENT or task.schedule:
            return task
        recommended = state.tasks_with(TaskStatus.RECOMMENDED) if task.is_recommendation else []
        rivals = (*state.tasks_with(TaskStatus.TODO), *recommended)
        same = next((one for one in rivals if says_the_same(one.description, task.description)), None)
        if same is None and len(recommended) < tasks.MOST_OPEN_RECOMMENDATIONS:
            return task
        why = "It repeats one of the kept deal." if same else "The kept deal has enough recommendations."
        label = "Recommendation" if task.is_recommendation else "Task"
        kept = same.description if same else None
        self._conflict(MergeConflictKind.TASK, label, kept, task.description, f"It is closed. {why}")
        return replace(task, status=TaskStatus.AGENT_DELETED, closed_reason=why)

    def _with_schedule(self, context: DealContext, task: Task) -> Task:
        if (old := schedules.pending(task)) is None:
            return task
        new = self._mapping.schedule(old)
        rival = schedules.rival(context, task, old)
        if new and not rival:
            return replace(task, schedule=new)
        why = "Another is due by the same channel that day." if rival else "The playbook lacks its agent."
        kept = rival.description if rival else None
        self._conflict(MergeConflictKind.TASK, "Task", kept, task.description, f"It is unscheduled. {why}")
        return replace(task, schedule=None)

    def _documents(self, context: DealContext) -> Iterator[Change]:
        taken = {*context.state.documents, *self._other.documents}
        for path, theirs in self._other.documents.items():
            if path in context.state.documents:
                path = _free_path(path, taken)
                taken.add(path)
                self._conflict(MergeConflictKind.DOCUMENT, theirs.path, None, None, f"It is kept as {path}.")
            moved = replace(theirs, deal_id=context.state.deal.id, path=path)
            self.report.documents += 1
            yield Change(
                ChangeKind.DOCUMENT_CHANGED, f"Merged in {path}", None, moved, moved.id, self._person
            )

    def _record_of_conflicts(self, context: DealContext) -> Change:
        """Writes down what gave way, since the other deal's own history goes with it."""
        other = self._other.deal
        lines = (f"- {described(conflict)}" for conflict in self.report.conflicts)
        content = "\n".join([f"# Merged in: {other.name}", "", *lines, ""])
        document = Document(
            context.new_id("doc"),
            f"merges/{other.id}.md",
            content,
            1,
            context.now,
            self._person,
            deal_id=context.state.deal.id,
        )
        return Change(
            ChangeKind.DOCUMENT_WRITTEN, f"Wrote {document.path}", None, document, document.id, self._person
        )


def described(conflict: MergeConflict) -> str:
    """Puts a conflict in one line, for a person to read."""
    pin = " (pinned)" if conflict.pinned else ""
    sides = [f"kept deal: {conflict.kept}"] if conflict.kept else []
    sides += [f"other deal{pin}: {conflict.other or 'empty'}"] if conflict.other or pin else []
    between = f" ({'; '.join(sides)})" if sides else ""
    return " ".join(f"{conflict.label}{between}. {conflict.outcome}".split())


def _is_one_person(one: Contact, other: Contact) -> bool:
    return one.person_id == other.person_id or one.is_same(other)


def _repointed(evidence: Sequence[Evidence], places: Mapping[str, Event]) -> tuple[Evidence, ...]:
    return tuple(
        replace(item, event_id=event.id, event_number=event.number)
        for item in evidence
        if (event := places.get(item.event_id))
    )


def _free_path(path: str, taken: Collection[str]) -> str:
    paths = (f"{path.removesuffix('.md')}-merged-{number}.md" for number in count(1))
    return next(one for one in paths if one not in taken)
