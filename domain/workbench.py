"""Carrying out one turn of an agent's tool calls. It stores nothing, so live runs and rehearsals share it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from zoneinfo import ZoneInfo

from domain import actions, contacts, tasks, writes
from domain.changes import Change, ChangeKind
from domain.documents import ASSESSMENT, Document, checked_content, output_path
from domain.errors import Conflict, Forbidden, Invalid, NotFound, Refusal
from domain.events import Event
from domain.limits import Limits
from domain.markup import escaped, hit_markup, tag, unescaped
from domain.people import Person, Side
from domain.playbooks import Agent, Playbook
from domain.runs import ToolResult
from domain.scene import Scene
from domain.search import search
from domain.text import estimate_tokens, storable
from domain.writers import Writer

MOST_CALLS_A_TURN = 50
MOST_DOCUMENTS = 50  # of one agent on one deal

_DOCUMENT_NAME = re.compile(r"\w[\w .-]{0,79}")
_ONLY_HISTORY = "These events were old when they were imported, so they make no tasks or drafts."


@dataclass(slots=True, kw_only=True)
class Bench(ABC):
    """One refused call does not void the others."""

    writer: Writer
    changes: list[Change] = field(default_factory=list)
    refusals: int = 0
    summary: str | None = None  # set once the agent asks to finish

    def take_turn(self, calls: Sequence[tuple[str, actions.Action]]) -> tuple[ToolResult, ...]:
        results = []
        for index, (call_id, action) in enumerate(calls):
            refused_before = self.refusals
            try:
                if index >= MOST_CALLS_A_TURN:
                    raise Invalid(f"A turn takes at most {MOST_CALLS_A_TURN} tool calls.")
                answer = self._perform(action)
            except Refusal as refusal:
                answer = self._refuse(refusal)
            results.append(ToolResult(call_id, answer, self.refusals > refused_before))
        return tuple(results)

    def _perform(self, action: actions.Action) -> str:
        if isinstance(action, actions.Malformed):
            raise Invalid(action.problem)
        if isinstance(action, actions.Finish):
            self.summary = storable(action.summary)[: tasks.TASK_CHARACTERS]
            return "If a call was refused, mend it or let it go, then finish again."
        return self._use(action)

    @abstractmethod
    def _use(self, action: actions.Work) -> str: ...

    def _refuse(self, refusal: Refusal, key: str | None = None) -> str:
        self.refusals += 1
        message = storable(
            refusal.message if not key or key in refusal.message else f"{key}: {refusal.message}"
        )
        self.changes.append(Change(ChangeKind.WRITE_REFUSED, message, key=key, writer=self.writer))
        return f"Refused. {escaped(message)}"


@dataclass(slots=True, kw_only=True)
class Workbench(Bench):
    """Each call sees the deal as the calls before it left it."""

    scene: Scene
    agent: Agent
    seen: dict[str, int]
    new_events: tuple[Event, ...] = ()
    only_history: bool = False

    def _use(self, action: actions.Work) -> str:
        match action:
            case actions.UpdateFields(updates):
                if len(updates) > self.scene.limits.fields:
                    raise Invalid(f"One call takes at most {self.scene.limits.fields} updates.")
                return "\n".join(self._update_field(update) for update in updates) or "Nothing to write."
            case actions.WriteDocument():
                return self._write_document(action)
            case actions.CreateTask():
                if self.only_history and action.status == "todo":
                    raise Forbidden(_ONLY_HISTORY)
                self._keep(change := tasks.create(self.scene, action, self.writer))
                return f"Created {change.key}."
            case actions.UpdateTask():
                self._keep(tasks.update_by_agent(self.scene, action, self.writer))
                return "Updated."
            case actions.UpdateContact(name, email, title):
                return self._update_contact(Person(name, email and email.lower(), title=title))
            case actions.ReadDocument(path):
                return read_document(path, self.scene.state.documents, self.scene.playbook, self.scene.limits)
            case actions.SearchTimeline(query):
                return self._search(query)

    def _keep(self, *changes: Change) -> None:
        self.changes += changes
        self.scene = self.scene.after(changes)

    def _update_field(self, update: actions.FieldUpdate) -> str:
        key = storable(update.key)[:100]
        write = writes.Write(
            key,
            unescaped(update.value) if isinstance(update.value, str) else update.value,
            self.writer,
            update.signal,
            update.reason,
            tuple(map(unescaped, update.quotes)),
            self.seen.get(key, 0),
            self.new_events,
        )
        try:
            decision = writes.decide(self.scene, write)
        except Refusal as refusal:
            if isinstance(refusal, writes.Overtaken):
                self.seen[key] = self.scene.state.value(key).revision  # the refusal shows it the new value
            return self._refuse(refusal, key)
        self._keep(*decision.changes)
        held = decision.outcome is writes.Outcome.WRITTEN and self.scene.state.value(key).held_at_yellow
        return f"{key}: {decision.outcome}. {writes.NO_BUYER_QUOTE if held else ''}".strip()

    def _write_document(self, wanted: actions.WriteDocument) -> str:
        scene = self.scene
        if self.only_history and wanted.name.removesuffix(".md") != ASSESSMENT:
            raise Forbidden(_ONLY_HISTORY)
        change = agent_document(
            wanted,
            scene.state.documents,
            self.agent,
            Document(scene.new_id("doc"), "", "", 1, scene.now, self.writer, deal_id=scene.state.deal.id),
            scene.limits.document_bytes,
        )
        if change:
            self._keep(change)
        return "Saved."

    def _update_contact(self, person: Person) -> str:
        """A contact decides whose words count as the buyer's, so an agent cannot make one up."""
        deal = self.scene.state.deal
        seen = {p for event in self.scene.timeline for p in event.participants} | set(deal.contacts)
        matches = [other for other in seen if other.is_same(person)]
        if any(other.side is Side.SELLER for other in matches):
            raise Conflict(f"{person.label} is on the seller's side.")
        # An address that is only mentioned in someone's text is not proof that it is the buyer's.
        known = any(other.email == person.email for other in matches) if person.email else bool(matches)
        if not known and (person.email or not self._is_mentioned(person.label)):
            raise NotFound(
                f"{person.email or person.label} takes no part in this deal. Give only a name that is on its timeline."
            )
        after = contacts.merged(deal.contacts, [person], self.scene.workspace)
        if after != deal.contacts:
            self._keep(contacts.changed(deal, after, self.writer))
        return "Saved."

    def _is_mentioned(self, name: str) -> bool:
        return any(name in passage.text for event in self.scene.timeline for passage in event.passages)

    def _search(self, query: str) -> str:
        zone = ZoneInfo(self.scene.workspace.timezone)
        found = [hit_markup(hit, zone) for hit in search(self.scene.timeline, query)]
        return "\n".join(found) or "No passage holds those words."


def read_document(path: str, own: Mapping[str, Document], playbook: Playbook, limits: Limits) -> str:
    """`own` are the subject's documents, which may hold outsiders' text."""
    if path in own:
        content = escaped(own[path].content)
    elif shared := playbook.document_for(path):
        content = shared.content
    else:
        raise NotFound(f"There is no document {path!r:.80}.")
    budget = limits.timeline_tokens
    cut = estimate_tokens(content) > budget
    return tag("document", content[: budget * 2] if cut else content, path=path, cut="yes" if cut else None)


def agent_document(
    wanted: actions.WriteDocument,
    existing: Mapping[str, Document],
    agent: Agent,
    blank: Document,
    most_bytes: int,
) -> Change | None:
    """The change that saves an agent's document, or None if it is unchanged. `blank` names the subject."""
    name = wanted.name.removesuffix(".md")
    if not _DOCUMENT_NAME.fullmatch(name):
        raise Invalid(f"{name!r:.80} is not a document name such as overview. It cannot be a path.")
    path, content = output_path(agent.slug, name), checked_content(unescaped(wanted.content), most_bytes)
    if not content.strip():
        raise Invalid("A document cannot be blank.")
    before = existing.get(path)
    if before is None and sum(d.writer.agent_id == agent.id for d in existing.values()) >= MOST_DOCUMENTS:
        raise Invalid(f"You have {MOST_DOCUMENTS} documents here already. Replace one of them.")
    if before and before.content == content:
        return None
    after = replace(blank, path=path, content=content)
    if before:
        after = replace(after, id=before.id, revision=before.revision + 1, pinned=before.pinned)
    return Change(ChangeKind.DOCUMENT_WRITTEN, f"Wrote {path}", before, after, after.id, blank.writer)
