"""The tools of an agent on a deal."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from domain.agents import actions
from domain.agents.markup import escaped, event_markup, hit_markup, unescaped
from domain.agents.tool_executor import MOST_CALLS_A_TURN, ToolExecutor, agent_document, read_document
from domain.common.errors import Conflict, DomainError, Forbidden, Invalid, NotFound, StaleRevision, found
from domain.common.text import storable
from domain.deals import signals, tasks, writes
from domain.deals.changes import Change
from domain.deals.context import DealContext
from domain.people import contacts, speakers, stakeholders
from domain.people.domains import is_at
from domain.people.people import ContactOrigin, Person, Side, full_name_key, is_speaker_label
from domain.people.stakeholders import Trait
from domain.playbooks.documents import ASSESSMENT, Document
from domain.playbooks.playbooks import Agent
from domain.runs.event_batches import tokens_of
from domain.timeline.events import Event
from domain.timeline.lookups import TimelineLookups
from domain.timeline.quotes import QuoteFinder
from domain.workspaces.users import User

_ONLY_HISTORY = "These events were old when they were imported, so they make no tasks or drafts."


def look_up_ahead(lookups: TimelineLookups, wanted: Sequence[actions.Action]) -> None:
    """Finds a reply's quotes and makes its searches, which is slow on a long timeline, so run it in a thread."""
    for action in wanted[:MOST_CALLS_A_TURN]:
        match action:
            case actions.SearchTimeline(query):
                lookups.search(query)
            case actions.UpdateFields(updates):
                for update in updates:
                    _find_ahead(lookups.quotes, update.quotes)
            case actions.UpdateStakeholder(quotes=quotes):
                _find_ahead(lookups.quotes, quotes)
            case actions.IdentifySpeaker(n=number, quote=quote):
                for event in lookups.timeline:
                    if event.number == number:
                        _find_ahead(lookups.quotes_in(event), [quote])


def _find_ahead(finder: QuoteFinder, quotes: Sequence[str]) -> None:
    with suppress(Invalid):  # the call itself will be refused
        finder.find_all([unescaped(quote) for quote in quotes])


def _unescaped_value(value: object) -> object:
    items = value if isinstance(value, list) else [value]
    plain = [unescaped(item) if isinstance(item, str) else item for item in items]
    return plain if isinstance(value, list) else plain[0]


@dataclass(slots=True, kw_only=True)
class DealToolExecutor(ToolExecutor):
    """Carries out an agent's tool calls on a deal. Each call sees the deal as the calls before it left it."""

    context: DealContext
    agent: Agent
    seen: dict[str, int]
    new_events: tuple[Event, ...] = ()
    reviews: bool = False  # it runs for more than its new events
    only_history: bool = False
    users: Collection[User] = ()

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
                self._keep(change := tasks.create(self.context, self._with_known_person(action), self.writer))
                return f"Created {change.key}."
            case actions.UpdateTask():
                self._keep(tasks.update_by_agent(self.context, action, self.writer))
                return "Updated."
            case actions.UpdateContact(name, email, title):
                self._update_contact(Person(name, email and email.lower(), title=title))
                return "Saved."
            case actions.UpdateStakeholder():
                return self._update_stakeholder(action)
            case actions.IdentifySpeaker():
                return self._identify_speaker(action)
            case actions.ReadDocument(path):
                return read_document(
                    path, self.context.state.documents, self.context.playbook, self.context.limits
                )
            case actions.SearchTimeline(query, number):
                return self._search(query) if number is None else self._read_event(number)

    def _keep(self, *changes: Change) -> None:
        self.changes += changes
        self.context = self.context.after_turn(changes)

    def _with_known_person(self, task: actions.CreateTask) -> actions.CreateTask:
        """Returns a task with its person's name as the deal has it, and their side if the agent gave none.

        A name that the deal does not know is left out, which costs no further turn.
        """
        name = unescaped(task.person or "").strip()
        if not name or is_speaker_label(Person(name)):
            return replace(task, person=None)
        known = [
            *self.context.state.deal.contacts,
            *(Person(user.name, user.email, Side.SELLER) for user in self.users),
            *{person for event in self.context.timeline for person in event.participants},
        ]
        person = tasks.person_called(name, known)
        if person is None:
            return replace(task, person=name if self._is_mentioned(name) else None)
        side = tasks.OWED_BY_SIDE.get(person.side)
        if task.owed_by and side and side is not task.owed_by:
            return replace(task, person=None)  # it named whom the task is owed to
        return replace(task, person=person.label, owed_by=task.owed_by or side)

    def _update_field(self, update: actions.FieldUpdate) -> str:
        key = storable(update.key)[:100]
        if stakeholders.is_stakeholder_key(key):
            return self._refuse(Invalid("Use update_stakeholder for a role or a stance."))
        return self._write(replace(update, key=key), key)

    def _write(self, update: actions.FieldUpdate, name: str) -> str:
        """Puts a write to the rules. `name` is what the answer calls the field."""
        key = update.key
        write = writes.Write(
            key,
            _unescaped_value(update.value),
            self.writer,
            update.signal,
            self.seen.get(key, 0),
            update.reason,
            tuple(map(unescaped, update.quotes)),
            self.new_events,
            self.reviews,
        )
        try:
            decision = writes.decide(self.context, write)
        except DomainError as refusal:
            if isinstance(refusal, StaleRevision):
                self.seen[key] = self.context.state.value(key).revision  # the refusal shows it the new value
            return self._refuse(refusal, key, name)
        self._keep(*decision.changes)
        held = (
            decision.outcome is writes.WriteOutcome.WRITTEN and self.context.state.value(key).held_at_yellow
        )
        return f"{escaped(name)}: {decision.outcome}. {signals.NO_BUYER_QUOTE if held else ''}".strip()

    def _update_stakeholder(self, wanted: actions.UpdateStakeholder) -> str:
        keeper = stakeholders.keeper(self.context.playbook)
        if keeper.id != self.agent.id:
            raise Forbidden(f"The stakeholders are owned by {keeper.name}. Only their owner may write them.")
        given = {Trait.ROLE: wanted.role, Trait.STANCE: wanted.stance}
        values = {trait: str(value) for trait, value in given.items() if value}
        if not values or not (wanted.name or wanted.email):
            raise Invalid("Give a name or an address, and a role or a stance.")
        if not self.context.lookups.quotes.find_all([unescaped(quote) for quote in wanted.quotes]):
            raise Invalid("A role or a stance needs a quote from the timeline.")
        person = Person(wanted.name, wanted.email and wanted.email.lower())
        contact = contacts.match(self.context.state.deal.contacts, person)
        if contact is None:
            person = self._update_contact(person)
            contact = found(contacts.match(self.context.state.deal.contacts, person), "contact")
        if contact.side is Side.SELLER:
            raise Conflict(f"{contact.label} is on the seller's side.")
        answers = []
        for trait, value in values.items():
            field = stakeholders.definition(self.context.playbook, self.context.state.deal, contact, trait)
            update = actions.FieldUpdate(
                field.key, None if value == "unknown" else value, None, wanted.reason, wanted.quotes
            )
            answers.append(self._write(update, field.label))
        return "\n".join(answers)

    def _identify_speaker(self, wanted: actions.IdentifySpeaker) -> str:
        claimed = Person(wanted.name, side=Side(wanted.side.upper()))
        colleagues = [Person(user.name, user.email, Side.SELLER) for user in self.users]
        label, quote = unescaped(wanted.speaker), unescaped(wanted.quote)
        self._keep(*speakers.identify(self.context, wanted.n, label, claimed, quote, self.writer, colleagues))
        return "Saved."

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

    def _update_contact(self, person: Person) -> Person:
        """Adds a contact, or fills in their details, and returns them with any address that the timeline holds.

        One that an agent adds routes nothing and decides no side.
        """
        if is_speaker_label(person):
            raise Invalid(f"{person.label} is someone else in each call. Give a name or an address.")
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
        lacks_address = any(not one.email and one.is_same(person) for one in deal.confirmed_contacts)
        if lacks_address and deal.buyer_domains and not is_at(person.email, deal.buyer_domains):
            person = replace(person, email=None)  # it may be a namesake's, and would route their mail here
        if any(other.side is Side.PARTNER for other in matches):
            person = replace(person, side=Side.PARTNER)
        after = contacts.merged(deal.contacts, [person], self.context.workspace, ContactOrigin.AGENT)
        if after != deal.contacts:
            self._keep(contacts.changed(deal, after, self.context.workspace, self.writer))
        return person

    def _is_mentioned(self, name: str) -> bool:
        return any(name in passage.text for event in self.context.timeline for passage in event.passages)

    def _read_event(self, number: int) -> str:
        event = found(next((e for e in self.context.timeline if e.number == number), None), "event")
        if tokens_of(event) > self.context.limits.timeline_tokens:
            raise Invalid("That event is too long to read whole. Search by keywords instead.")
        return event_markup(event, ZoneInfo(self.context.workspace.timezone))

    def _search(self, query: str) -> str:
        zone = ZoneInfo(self.context.workspace.timezone)
        hits = [hit_markup(hit, zone) for hit in self.context.lookups.search(query)]
        return "\n".join(hits) or "No passage holds those words."
