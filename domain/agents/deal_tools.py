"""The tools of an agent on a deal."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from domain.agents import actions
from domain.agents.markup import hit_markup, unescaped
from domain.agents.tool_executor import MOST_CALLS_A_TURN, ToolExecutor, agent_document, read_document
from domain.common.errors import Conflict, DomainError, Forbidden, Invalid, NotFound
from domain.common.text import storable
from domain.deals import tasks, writes
from domain.deals.changes import Change
from domain.deals.context import DealContext
from domain.people import contacts
from domain.people.people import ContactOrigin, Person, Side, full_name_key
from domain.playbooks.documents import ASSESSMENT, Document
from domain.playbooks.playbooks import Agent
from domain.timeline.events import Event
from domain.timeline.lookups import TimelineLookups

_ONLY_HISTORY = "These events were old when they were imported, so they make no tasks or drafts."


def look_up_ahead(lookups: TimelineLookups, wanted: Sequence[actions.Action]) -> None:
    """Finds a reply's quotes and makes its searches, which is slow on a long timeline, so run it in a thread."""
    for action in wanted[:MOST_CALLS_A_TURN]:
        if isinstance(action, actions.SearchTimeline):
            lookups.search(action.query)
        for update in action.updates if isinstance(action, actions.UpdateFields) else ():
            with suppress(Invalid):  # the write itself will be refused
                lookups.quotes.find_all([unescaped(quote) for quote in update.quotes])


@dataclass(slots=True, kw_only=True)
class DealToolExecutor(ToolExecutor):
    """Carries out an agent's tool calls on a deal. Each call sees the deal as the calls before it left it."""

    context: DealContext
    agent: Agent
    seen: dict[str, int]
    new_events: tuple[Event, ...] = ()
    only_history: bool = False

    def _use(self, action: actions.ToolAction) -> str:
        match action:
            case actions.UpdateFields(updates):
                if len(updates) > self.context.limits.fields:
                    raise Invalid(f"One call takes at most {self.context.limits.fields} updates.")
                return "\n".join(self._update_field(update) for update in updates) or "Nothing to write."
            case actions.WriteDocument():
                return self._write_document(action)
            case actions.CreateTask():
                if self.only_history and action.status == "todo":
                    raise Forbidden(_ONLY_HISTORY)
                self._keep(change := tasks.create(self.context, action, self.writer))
                return f"Created {change.key}."
            case actions.UpdateTask():
                self._keep(tasks.update_by_agent(self.context, action, self.writer))
                return "Updated."
            case actions.UpdateContact(name, email, title):
                return self._update_contact(Person(name, email and email.lower(), title=title))
            case actions.ReadDocument(path):
                return read_document(
                    path, self.context.state.documents, self.context.playbook, self.context.limits
                )
            case actions.SearchTimeline(query):
                return self._search(query)

    def _keep(self, *changes: Change) -> None:
        self.changes += changes
        self.context = self.context.after(changes)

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
            decision = writes.decide(self.context, write)
        except DomainError as refusal:
            if isinstance(refusal, writes.StaleRead):
                self.seen[key] = self.context.state.value(key).revision  # the refusal shows it the new value
            return self._refuse(refusal, key)
        self._keep(*decision.changes)
        held = (
            decision.outcome is writes.WriteOutcome.WRITTEN and self.context.state.value(key).held_at_yellow
        )
        return f"{key}: {decision.outcome}. {writes.NO_BUYER_QUOTE if held else ''}".strip()

    def _write_document(self, wanted: actions.WriteDocument) -> str:
        context = self.context
        if self.only_history and wanted.name.removesuffix(".md") != ASSESSMENT:
            raise Forbidden(_ONLY_HISTORY)
        change = agent_document(
            wanted,
            context.state.documents,
            self.agent,
            Document(
                context.new_id("doc"), "", "", 1, context.now, self.writer, deal_id=context.state.deal.id
            ),
            context.limits.document_bytes,
        )
        if change:
            self._keep(change)
        return "Saved."

    def _update_contact(self, person: Person) -> str:
        """Adds a contact, or fills in their details. One that an agent adds routes nothing and decides no side."""
        deal = self.context.state.deal
        seen = {p for event in self.context.timeline for p in event.participants} | set(deal.contacts)
        matches = [other for other in seen if other.is_same(person)]
        if any(other.side is Side.SELLER for other in matches):
            raise Conflict(f"{person.label} is on the seller's side.")
        # An address that is only mentioned in someone's text is not proof that it is the buyer's.
        known = any(other.email == person.email for other in matches) if person.email else bool(matches)
        if not known and (person.email or not self._is_mentioned(person.label)):
            raise NotFound(
                f"{person.email or person.label} takes no part in this deal. Give only a name that is on its timeline."
            )
        addresses = {other.email for other in matches if other.email}
        if not person.email and full_name_key(person) and len(addresses) == 1:
            person = replace(person, email=addresses.pop())
        if any(other.side is Side.PARTNER for other in matches):
            person = replace(person, side=Side.PARTNER)
        after = contacts.merged(deal.contacts, [person], self.context.workspace, ContactOrigin.AGENT)
        if after != deal.contacts:
            self._keep(contacts.changed(deal, after, self.context.workspace, self.writer))
        return "Saved."

    def _is_mentioned(self, name: str) -> bool:
        return any(name in passage.text for event in self.context.timeline for passage in event.passages)

    def _search(self, query: str) -> str:
        zone = ZoneInfo(self.context.workspace.timezone)
        found = [hit_markup(hit, zone) for hit in self.context.lookups.search(query)]
        return "\n".join(found) or "No passage holds those words."
