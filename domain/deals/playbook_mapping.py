"""What a deal's values and agents correspond to in another playbook."""

from dataclasses import dataclass, replace
from enum import StrEnum

from domain.deals import proposals, signals
from domain.deals.deals import FieldValue, Proposal, Schedule
from domain.deals.values import Value, as_choices, display, matching_choices, matching_option
from domain.imports.stages import STAGE, stage_for
from domain.people.stakeholders import is_stakeholder_key
from domain.playbooks.fields import FieldType
from domain.playbooks.playbooks import Agent, Playbook
from domain.runs.runs import Cause
from domain.workspaces.writers import WriterKind


class Misfit(StrEnum):
    NO_FIELD = "NO_FIELD"
    OTHER_TYPE = "OTHER_TYPE"
    NO_OPTION = "NO_OPTION"

    @property
    def message(self) -> str:
        return {
            Misfit.NO_FIELD: "The playbook has no such field.",
            Misfit.OTHER_TYPE: "The playbook's field has another type.",
            Misfit.NO_OPTION: "The playbook's field has no such option.",
        }[self]


def is_blank(value: FieldValue) -> bool:
    """Says whether a field holds nothing. A person's pin on an empty field is their word that it is empty."""
    return value.value is None and value.signal is None and not value.pinned


def shelf_key(key: str, playbook_id: str) -> str:
    """Returns the key under which a value is set aside until its deal follows that playbook again.

    No field can have such a key, so a later field of the same name and another type never shows the value.
    """
    return f"{key}@{playbook_id}"


def field_key(key: str) -> str:
    """Returns the key of the field that a value belongs to, whether or not it is set aside."""
    return key.partition("@")[0]


def is_shelved(key: str) -> bool:
    return field_key(key) != key


@dataclass(frozen=True, slots=True)
class PlaybookMapping:
    """Fields correspond by key and type, options as in an import, and agents by their file's name."""

    source: Playbook
    target: Playbook

    def label(self, key: str) -> str:
        field = self.source.fields.get(key) or self.source.archived.get(key) or self.target.fields.get(key)
        return field.label if field else key

    def misfit(self, key: str, value: Value) -> Misfit | None:
        """Says why the target cannot hold a value of the source's field, or returns None if it can."""
        if is_stakeholder_key(key):  # every playbook has these
            return None
        old, new = self.source.fields.get(key), self.target.fields.get(key)
        if old is None or new is None:
            return Misfit.NO_FIELD
        if old.type is not new.type:
            return Misfit.OTHER_TYPE
        return Misfit.NO_OPTION if value is not None and self._spelled(key, value) is None else None

    def value(self, old: FieldValue) -> FieldValue:
        """Returns a value that fits as the target holds it, with its quotes, its pin and its writer."""
        if is_stakeholder_key(old.key):
            return old
        value = self._spelled(old.key, old.value)
        last_sent = {source: self._spelled(old.key, sent) for source, sent in old.last_sent.items()}
        new = replace(old, value=value, text=display(value), last_sent=last_sent)
        by_agent = old.held_at_yellow or (old.writer is not None and old.writer.kind is WriterKind.AGENT)
        return signals.with_checked_signal(self.target.fields[old.key], new) if by_agent else new

    def proposal(self, old: Proposal) -> Proposal | None:
        if self.misfit(old.key, old.value):
            return None
        new = self.value(proposals.as_value(old))
        return replace(
            old,
            value=new.value,
            signal=new.signal,
            reason=new.reason,
            held_at_yellow=new.held_at_yellow,
            replaces=self._spelled(old.key, old.replaces),
        )

    def agent(self, agent_id: str) -> Agent | None:
        old = self.source.agents.get(agent_id)
        return next((new for new in self.target.agents.values() if old and new.slug == old.slug), None)

    def schedule(self, old: Schedule) -> Schedule | None:
        agent = self.agent(old.agent_id)
        return replace(old, agent_id=agent.id) if agent and agent.header.enabled else None

    def cause(self, old: Cause) -> Cause | None:
        """Returns a run's cause with the target's agents, or None if that leaves it nobody to run."""
        ids = tuple(agent.id for agent in map(self.agent, old.agent_ids) if agent)
        return replace(old, agent_ids=ids) if ids or old.event_kind else None

    def _spelled(self, key: str, value: Value) -> Value:
        field = self.target.fields.get(key)
        if field and isinstance(value, list):
            spelled = matching_choices(field, value).values()
            return as_choices(filter(None, spelled)) if all(spelled) else None
        if field is None or field.type is not FieldType.SELECT or not isinstance(value, str):
            return value
        return stage_for(field, value, None, {}) if key == STAGE else matching_option(field, value)
