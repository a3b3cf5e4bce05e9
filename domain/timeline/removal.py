"""Taking an event off a deal, with all that rested on it alone."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from domain.common.errors import DomainError
from domain.deals import history, proposals, tasks
from domain.deals.changes import Change, ChangeKind
from domain.deals.context import DealContext
from domain.deals.deals import Deal, FieldValue, Proposal, ProposalStatus, Task, TaskStatus
from domain.deals.evidence import Evidence
from domain.deals.values import display
from domain.people import contacts
from domain.people.people import Contact, ContactOrigin
from domain.playbooks.documents import ASSESSMENT, Document
from domain.playbooks.fields import FieldType
from domain.runs.event_batches import EventBatch
from domain.timeline.event_edits import consequences
from domain.timeline.events import Event
from domain.workspaces.writers import Writer, WriterKind

_WORD = re.compile(r"[^\W\d]{4,}|\d+")
_WHY = "The event that it rested on was taken off the deal."


def removal(context: DealContext, log: Sequence[Change], sources: "Sources", person: Writer) -> list[Change]:
    """Returns the changes that take the gone events off their deal. The context's timeline is without them.

    `log` is the deal's change log.
    """
    changes = [
        *(
            Change(
                ChangeKind.EVENT_DELETED, f"Took an event off the deal: {one.kind}", one, None, one.id, person
            )
            for one in sources.gone
        ),
        *taken_back(context, log, sources, person),
    ]
    deal = context.state.deal
    guessed = {address for address in _addresses_from_agents(log) if sources.alone_holds(address)}
    kept = tuple(
        replace(one, email=None, person_id="", first_id=one.lasting_id)
        if one.addresses and guessed.issuperset(one.addresses)
        else one
        for one in deal.contacts
        if not sources.alone_has(one)
    )
    if kept != deal.contacts:
        changes.append(contacts.changed(deal, kept, context.workspace, person))
    emptied = [replace(event, passages=()) for event in sources.gone]
    return [*changes, *consequences(context.after(changes), emptied, person)]


def taken_back(
    context: DealContext, log: Sequence[Change], sources: "Sources", person: Writer
) -> list[Change]:
    """Returns the changes that take back the values, proposals, tasks and documents that rested on gone words."""
    values = list(_values_taken_back(context, log, sources, person))
    return [
        *values,
        *_proposals_closed(context.after(values), log, sources, person),
        *_tasks_taken_back(context, log, sources, person),
        *_documents_taken_back(context, log, sources, person),
    ]


class Sources:
    """Tells what rested alone on words that are gone: a removed event's, or an erased person's.

    `batches` says what each agent run read, by its id. `is_gone` tells a gone quote of an event that remains.
    """

    def __init__(
        self,
        gone: Sequence[Event],
        remaining: Sequence[Event],
        batches: Mapping[str, EventBatch],
        is_gone: Callable[[Evidence], bool] = lambda _: False,
    ) -> None:
        self.gone, self.remaining = gone, remaining
        self._batches, self._is_gone = batches, is_gone
        self._gone_numbers = {one.number for one in gone}
        self._remaining_ids = {one.id for one in remaining}
        self._remaining_numbers = {one.number for one in remaining}
        own, others = _words_of(gone), _words_of(remaining)
        self._only_its_words, self._only_other_words = own - others, others - own

    def was_seen(self, change: Change) -> bool:
        """Says whether the agent that made a change could read the gone words."""
        batch = self._batches.get(change.agent_run_id or "")
        return batch is not None and any(
            number <= batch.through and number not in batch.later for number in self._gone_numbers
        )

    def prompted(self, change: Change) -> bool:
        """Says whether the gone words were new to the agent that made a change."""
        batch = self._batches.get(change.agent_run_id or "")
        return batch is not None and not self._gone_numbers.isdisjoint(batch.events)

    def alone_prompted(self, change: Change) -> bool:
        return self.prompted(change) and self._remaining_numbers.isdisjoint(
            self._batches[change.agent_run_id or ""].events
        )

    def gave_document(self, change: Change, version: Document) -> bool:
        """Says whether a document's text rests on the gone words. An assessment may draw on any event."""
        if version.path.endswith(f"/{ASSESSMENT}.md"):
            return self.was_seen(change)
        return self.alone_gave(change, version.content)

    def alone_gave(self, change: Change, text: str) -> bool:
        """Says whether an agent's unquoted text came from the event. If it read others too, the words decide."""
        words = set(_WORD.findall(text.casefold()))
        sounds_like_it = len(words & self._only_its_words) > len(words & self._only_other_words)
        return self.alone_prompted(change) or (self.was_seen(change) and sounds_like_it)

    def alone_supports(self, change: Change, value: FieldValue | Proposal) -> bool:
        if value.evidence:
            return all(
                item.event_id not in self._remaining_ids or self._is_gone(item) for item in value.evidence
            )
        return self.alone_gave(change, f"{display(value.value) or ''} {value.reason or ''}")

    def alone_has(self, contact: Contact) -> bool:
        """Says whether a contact came with an event, and appears in no other."""
        if contact.origin is ContactOrigin.GIVEN or not any(_appears_in(contact, e) for e in self.gone):
            return False
        return not any(_appears_in(contact, event) for event in self.remaining)

    def alone_holds(self, address: str) -> bool:
        def holds(event: Event) -> bool:
            listed = any(person.email == address for person in event.participants)
            return listed and address not in event.supplied_addresses

        return any(map(holds, self.gone)) and not any(map(holds, self.remaining))


def _addresses_from_agents(log: Sequence[Change]) -> Iterator[str]:
    """Gives the addresses that agents added to contacts who had only a name."""
    for change in log:
        before, after = change.before, change.after
        by_agent = change.writer is not None and change.writer.kind is WriterKind.AGENT
        if by_agent and isinstance(before, Deal) and isinstance(after, Deal):
            named = [one for one in before.contacts if not one.email]
            yield from (one.email for one in after.contacts if one.email and any(map(one.is_same, named)))


def _words_of(events: Sequence[Event]) -> set[str]:
    texts = (
        text
        for event in events
        for text in (
            event.subject or "",
            *(p.label for p in event.participants),
            *(p.text for p in event.passages),
        )
    )
    return {word for text in texts for word in _WORD.findall(text.casefold())}


def _appears_in(contact: Contact, event: Event) -> bool:
    if any(contact.is_same(person) for person in event.participants):
        return True
    return contact.origin is ContactOrigin.AGENT and any(
        contact.label in passage.text for passage in event.passages
    )


def _values_taken_back(
    context: DealContext, log: Sequence[Change], sources: Sources, person: Writer
) -> Iterator[Change]:
    versions: dict[str, list[tuple[Change, FieldValue]]] = defaultdict(list)
    for change in log:
        if change.kind is ChangeKind.FIELD_WRITTEN and isinstance(change.after, FieldValue):
            versions[change.after.key].append((change, change.after))
    for key, value in context.state.values.items():
        vouched_for = value.pinned or value.is_the_crms  # so it loses only its quotes
        if versions[key] and not vouched_for and sources.alone_supports(versions[key][-1][0], value):
            earlier = [old for change, old in versions[key] if not sources.alone_supports(change, old)]
            yield _value_taken_back(context, value, earlier, person)


def _proposals_closed(
    context: DealContext, log: Sequence[Change], sources: Sources, person: Writer
) -> Iterator[Change]:
    made = {change.key: change for change in log if change.kind is ChangeKind.PROPOSAL_MADE}
    for id, proposal in context.state.proposals.items():
        if proposal.status is not ProposalStatus.OPEN:
            continue
        if id in made and sources.alone_supports(made[id], proposal):
            yield proposals.close(proposal, ProposalStatus.WITHDRAWN, person)
        # This cannot wait for the commit: erasing the event's words blanks the value that it was to replace.
        elif outdated := proposals.close_if_outdated(proposal, context.state.value(proposal.key).value):
            yield outdated


def _tasks_taken_back(
    context: DealContext, log: Sequence[Change], sources: Sources, person: Writer
) -> Iterator[Change]:
    """Removes the open work that agents made of the event, and reopens what they closed because of it."""
    history: dict[str | None, list[Change]] = defaultdict(list)
    for change in log:
        history[change.key].append(change)
    for id, task in context.state.tasks.items():
        if not (changes := history[id]):
            continue
        is_open = task.status in (TaskStatus.TODO, TaskStatus.RECOMMENDED)
        # Once a person has accepted, edited or scheduled it, it is theirs.
        is_an_agents = all(change.agent_run_id for change in changes)
        if is_an_agents and sources.alone_gave(changes[0], f"{task.description} {task.rationale or ''}"):
            if is_open:
                removed = replace(task, status=TaskStatus.AGENT_DELETED, closed_reason=_WHY)
                yield tasks.updated(task, removed, "Removed", person)
        elif (
            sources.alone_prompted(changes[-1])
            and isinstance(before := changes[-1].before, Task)
            and not before.is_recommendation
        ):
            yield tasks.updated(task, before, "Restored", person)


def _documents_taken_back(
    context: DealContext, log: Sequence[Change], sources: Sources, person: Writer
) -> Iterator[Change]:
    """Returns documents to their last text from before the event. An assessment may draw on any event, so it
    always goes back, until its agent has written it again."""
    history: dict[str, list[tuple[Change, Document]]] = defaultdict(list)
    for change in log:
        if change.kind is ChangeKind.DOCUMENT_WRITTEN and isinstance(change.after, Document):
            history[change.after.id].append((change, change.after))

    for document in context.state.documents.values():
        versions = history[document.id]
        tainted = {version.content for change, version in versions if sources.gave_document(change, version)}
        if document.content not in tainted:
            continue
        if clean := next((old for _, old in reversed(versions) if old.content not in tainted), None):
            restored = document.rewritten(clean.content, context.now, person)
            yield Change(
                ChangeKind.DOCUMENT_WRITTEN,
                f"Restored {document.path}",
                document,
                restored,
                document.id,
                person,
            )
        else:
            yield Change(
                ChangeKind.DOCUMENT_CHANGED, f"Removed {document.path}", document, None, document.id, person
            )


def _value_taken_back(
    context: DealContext, value: FieldValue, earlier: Sequence[FieldValue], person: Writer
) -> Change:
    empty = FieldValue(value.deal_id, value.key, settled_at=value.settled_at, last_sent=value.last_sent)
    if _crm_has_agreed(context, value, earlier):
        return history.written(context, replace(empty, value=value.value), person)
    if earlier:
        with suppress(DomainError):  # the field may have changed its type or options since
            return history.restore(
                context, replace(earlier[-1], last_sent=value.last_sent, pinned=False), person
            )
    return history.written(context, empty, person)


def _crm_has_agreed(context: DealContext, value: FieldValue, earlier: Sequence[FieldValue]) -> bool:
    """Says whether the CRM has sent this value since the earlier ones. That wrote nothing, and will not come again.

    A text does not count: the very same words can only be our own, sent back.
    """
    field, sent_before = context.find_field(value.key), earlier[-1].last_sent if earlier else {}
    is_new = value.value in value.last_sent.values() and value.value not in sent_before.values()
    return is_new and value.value is not None and field is not None and field.type is not FieldType.TEXT
