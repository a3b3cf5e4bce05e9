"""Rewriting stored records, and their copies in the change log, without the words of events that are gone.

The same record is always rewritten alike, so a log's befores and afters still fit, and undo and rewinding work.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from domain.deals.changes import Change, ChangeKind
from domain.deals.deals import Deal, FieldValue, Proposal, Task
from domain.deals.evidence import Evidence
from domain.erasure.leftovers import Leftovers
from domain.erasure.redaction import Redactor
from domain.erasure.rules import RULES
from domain.people.people import Person
from domain.people.stakeholders import is_stakeholder_key
from domain.playbooks.documents import Document, Revision
from domain.playbooks.fields import FieldDefinition, FieldType
from domain.runs.runs import AgentRun, Cause
from domain.timeline.events import Event

T = TypeVar("T")

TEXT_ERASED = Change(ChangeKind.TEXT_ERASED, "Some text was erased")

_AGENTS_OWN_WORDS = (ChangeKind.AGENT_FINISHED, ChangeKind.WRITE_REFUSED)


@dataclass(kw_only=True)
class Scrubber:
    """Rewrites records without the events that are `gone`, and without what the redactor finds."""

    redactor: Redactor
    gone: Mapping[str, Event] = field(default_factory=dict)  # by id
    leftovers: Leftovers = field(default_factory=Leftovers)
    fields: Mapping[str, FieldDefinition] = field(default_factory=dict)
    vouched: Collection[str] = ()  # texts that a person stands behind, which stay as they are

    def scrubbed(self, item: T) -> T:
        """Returns a record, or any part of one, as it may stay."""
        result: Any
        match item:
            case str():
                result = item if item in self.vouched else self.redactor.redacted(item)
            case tuple():
                result = tuple(part for part in map(self.scrubbed, item) if part is not None)
            case list():
                result = list(map(self.scrubbed, item))
            case dict():
                result = {key: self.scrubbed(value) for key, value in item.items()}
            case _ if type(item) in RULES:
                result = self._record(item)
            case _:
                result = item
        return result  # type: ignore[no-any-return]

    def is_blanked(self, record: object) -> bool:
        match record:
            case FieldValue(key=key, revision=revision, value=value):
                found = self.leftovers
                return (key, revision) in found.values and (key, repr(value)) in found.value_texts
            case Proposal(id=id) | Task(id=id) | AgentRun(id=id):
                return id in self.leftovers.ids
            case Document(content=content) | Revision(content=content):
                return content in self.leftovers.contents
        return False

    def _record(self, record: Any) -> Any:
        """Rewrites one record. None drops it from the tuple that holds it."""
        mark, is_blanked = self.redactor.mark, self.is_blanked(record)
        match record:
            case Change():
                return self._change(record)
            case Event():
                return _stub(record) if record.id in self.gone else self._event(record)
            case Evidence():
                return self._evidence(record)
            case Deal():
                return self._deal(record)
            case FieldValue() | Proposal():
                return self._value(record)
            case Task() if is_blanked:
                record = replace(
                    record, description=mark, rationale=record.rationale and mark, owed_by_name=None
                )
            case Task(closed_reason=reason) if reason in self.leftovers.contents:
                record = replace(record, closed_reason=mark)
            case AgentRun() if is_blanked:
                record = replace(record, summary=record.summary and mark)
            case Document() | Revision() if is_blanked:
                record = replace(record, content=mark)
            case Cause(about=str(about)) if self._is_gone(about):
                return replace(record, note=mark, about=None if about in self._gone_meetings() else about)
        if isinstance(record, Document):
            return self._walked(record, path=self._path(record))
        return self._walked(record)

    def _walked(self, record: Any, **done: Any) -> Any:
        """Scrubs the attributes that the record's rule names, but for those that are given."""
        names = (name for name in RULES[type(record)].redacted.split() if name not in done)
        return replace(record, **done, **{name: self.scrubbed(getattr(record, name)) for name in names})

    def _event(self, event: Event) -> Event:
        return event

    def _deal(self, deal: Deal) -> Deal:
        return deal

    def _evidence(self, item: Evidence) -> Evidence | None:
        if item.event_id not in self.gone:
            return item
        mark, author = self.redactor.mark, Person(side=item.author.side)
        return replace(item, quote=mark, sentence=mark, start=0, end=0, continues_at=(), author=author)

    def _path(self, document: Document) -> str:
        """Returns a deal's or a user's document's path, with a plain file name if its own gives too much away."""
        folder, slash, name = document.path.rpartition("/")
        says_too_much = document.id in self.leftovers.ids or self.redactor.spans(name.removesuffix(".md"))
        return (
            f"{folder}{slash}{document.id}.md"
            if says_too_much and not document.playbook_id
            else document.path
        )

    def _change(self, change: Change) -> Change:
        is_retold = change.kind in _AGENTS_OWN_WORDS and change.agent_run_id in self.leftovers.ids
        if is_retold or (self.is_blanked(change.after) and not isinstance(change.after, Document)):
            # What follows the label, as in "Amount: USD 60,000", is the value.
            has_label = change.kind in (
                ChangeKind.FIELD_WRITTEN,
                ChangeKind.PROPOSAL_MADE,
                ChangeKind.TASK_UPDATED,
            )
            label = f"{change.message.partition(':')[0]}: " if has_label else ""
            change = replace(change, message=f"{label}{self.redactor.mark}")
        for version in (change.before, change.after):
            if isinstance(version, Document):
                change = replace(change, message=change.message.replace(version.path, self._path(version)))
        return self._walked(change)  # type: ignore[no-any-return]

    def _value(self, record: FieldValue | Proposal) -> Any:
        if isinstance(record, Proposal):
            if (record.key, repr(record.replaces)) in self.leftovers.value_texts:
                record = replace(record, replaces=None)
        elif (record.key, record.revision) in self.leftovers.values:  # its value may stay, but not its reason
            record = replace(record, reason=None)
        if self.is_blanked(record):
            record = replace(record, value=None, signal=None, reason=None, held_at_yellow=False)
            if isinstance(record, FieldValue):
                record = replace(record, text=self.redactor.mark)
        definition = self.fields.get(record.key)
        is_free_text = definition and (definition.type is FieldType.TEXT or definition.allows_unlisted)
        if is_free_text if definition else not is_stakeholder_key(record.key):
            return self._walked(record)
        # A date, an amount or an option must still fit its field.
        return replace(record, reason=self.scrubbed(record.reason), evidence=self.scrubbed(record.evidence))

    def _is_gone(self, about: str) -> bool:
        """Says whether a run's cause is about a meeting, a task or a value that is gone."""
        is_a_value = any(about == key for key, _ in self.leftovers.value_texts)
        return is_a_value or about in self.leftovers.ids or about in self._gone_meetings()

    def _gone_meetings(self) -> set[str]:
        return {event.meeting.uid or event.id for event in self.gone.values() if event.meeting}


def _stub(event: Event) -> Event:
    """Keeps only that an event of this kind was once on the deal."""
    times = event.occurred_at, event.received_at
    return Event(
        event.id,
        event.deal_id,
        event.number,
        event.kind,
        *times,
        (),
        undated=event.undated,
        run_id=event.run_id,
    )
