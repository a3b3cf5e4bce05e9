"""Everything that a rule about one deal may look at."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from domain.common.errors import NotFound
from domain.common.limits import Limits
from domain.deals.changes import Change, applied
from domain.deals.deals import DealState
from domain.people import stakeholders
from domain.playbooks.fields import FieldDefinition
from domain.playbooks.playbooks import Playbook
from domain.timeline.events import Event
from domain.timeline.lookups import TimelineLookups
from domain.workspaces.workspaces import Workspace


@dataclass(frozen=True, slots=True)
class DealContext:
    workspace: Workspace
    playbook: Playbook
    state: DealState
    now: datetime
    new_id: Callable[[str], str]
    limits: Limits
    timeline: tuple[Event, ...] = ()  # loaded only where quotes are checked
    prepared: TimelineLookups | None = None  # of that timeline, if some were made ahead

    @property
    def lookups(self) -> TimelineLookups:
        return self.prepared or TimelineLookups(self.timeline)

    @property
    def events_known(self) -> int:
        """The number of the last event in view. Later ones are new evidence."""
        return max((event.number for event in self.timeline), default=self.state.deal.last_event_number)

    def after(self, changes: Iterable[Change]) -> "DealContext":
        """Returns this context with the changes applied to its deal."""
        return replace(self, state=applied(self.state, changes))

    def after_turn(self, changes: Sequence[Change]) -> "DealContext":
        """Applies an agent's changes to the deal and to the timeline, of which it can change only the authors."""
        context = self.after(changes)
        for change in changes:
            if isinstance(change.after, Event):
                lookups = context.lookups.with_authors_of(change.after)
                context = replace(context, timeline=lookups.timeline, prepared=lookups)
        return context

    def field(self, key: str) -> FieldDefinition:
        if field := self.find_field(key):
            return field
        if stakeholders.is_stakeholder_key(key):
            raise NotFound("This person is no longer a stakeholder of the deal.", "key")
        raise NotFound(f"The playbook has no field {key!r:.80}.", "key")

    def find_field(self, key: str) -> FieldDefinition | None:
        """Finds one of the playbook's fields, or the field that holds a stakeholder's role or stance."""
        return self.playbook.fields.get(key) or stakeholders.definition_for(
            self.playbook, self.state.deal, key
        )
