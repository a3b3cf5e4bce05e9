"""Which agents run, and in what order. Code decides this, from PLAYBOOK.md alone."""

from collections.abc import Iterable, Mapping, Sequence

from domain.deals.deals import FieldValue
from domain.deals.values import Value, option_words
from domain.playbooks.playbooks import Agent, Playbook
from domain.playbooks.triggers import Trigger
from domain.runs.event_batches import AgentCursor
from domain.runs.runs import Cause
from domain.timeline.events import Event, EventKind

_RANK = {"first": 0, None: 1, "last": 2}


def listens_to(trigger: Trigger, kind: EventKind) -> bool:
    return trigger.type == kind or (trigger.type == "any" and kind is not EventKind.CALENDAR)


def is_among(value: Value, listed: Sequence[str]) -> bool:
    """Compares a value with those written in a trigger's attribute. One of a multi-select's choices is enough."""
    if isinstance(value, list):
        return not set(map(option_words, value)).isdisjoint(map(option_words, listed))
    if isinstance(value, dict):
        value = value["amount"].removesuffix(".00")
    written = "" if value is None else value
    return str(written).casefold() in (item.casefold() for item in listed)


def gate_is_open(trigger: Trigger, values: Mapping[str, FieldValue]) -> bool:
    if trigger.if_field is None:
        return True
    value = values[trigger.if_field].value if trigger.if_field in values else None
    if trigger.only_in is not None and not is_among(value, trigger.only_in):
        return False
    return not is_among(value, trigger.not_in or ())


def agents_of(
    playbook: Playbook, triggers: Iterable[Trigger], values: Mapping[str, FieldValue]
) -> list[Agent]:
    """Returns the agents that these triggers run on a deal with these values."""
    refs = (ref.id for trigger in triggers if gate_is_open(trigger, values) for ref in trigger.refs)
    return _ordered(map(playbook.agent_for, refs))


def agents_for_events(
    playbook: Playbook, kinds: Sequence[EventKind], values: Mapping[str, FieldValue]
) -> list[Agent]:
    triggers = [t for t in playbook.script.triggers if any(listens_to(t, kind) for kind in kinds)]
    return agents_of(playbook, triggers, values)


def plan(playbook: Playbook, causes: Sequence[Cause], values: Mapping[str, FieldValue]) -> list[Agent]:
    kinds = [cause.event_kind for cause in causes if cause.event_kind]
    named = (playbook.agents.get(agent_id) for cause in causes for agent_id in cause.agent_ids)
    return _ordered([*agents_for_events(playbook, kinds, values), *named])


def passed_over(
    playbook: Playbook,
    causes: Sequence[Cause],
    values: Mapping[str, FieldValue],
    awaiting: Event | None,
    cursors: Mapping[str, AgentCursor],
) -> list[Agent]:
    """Returns the agents that run only if we owe a message, when we owe none.

    `awaiting` is the event that awaits our answer. New events run such an agent only if it has yet to read that.
    """
    on_events = [t for t in playbook.script.triggers if any(listens_to(t, kind) for kind in EventKind)]
    by_events = [cause.event_kind for cause in causes if cause.event_kind]
    named = {id for cause in causes if not cause.by_triggers for id in cause.agent_ids}
    reviewing = {id for cause in causes if cause.by_triggers for id in cause.agent_ids}

    def is_passed_over(agent: Agent) -> bool:
        own = [t for t in on_events if agent in agents_of(playbook, [t], values)]
        fired = [t for t in own if agent.id in reviewing or any(listens_to(t, kind) for kind in by_events)]
        firing = fired or own
        if agent.id in named or not all(trigger.if_message_owed for trigger in firing):
            return False
        if awaiting is None or agent.id in reviewing:
            return awaiting is None
        cursor = cursors.get(agent.id)
        return cursor is not None and (
            awaiting.number <= cursor.number or awaiting.number in cursor.also_done
        )

    return list(
        filter(is_passed_over, agents_of(playbook, [t for t in on_events if t.if_message_owed], values))
    )


def _ordered(agents: Iterable[Agent | None]) -> list[Agent]:
    once = {agent.id: agent for agent in agents if agent and agent.header.enabled}
    return sorted(once.values(), key=lambda agent: _RANK[agent.header.order])


def why_not(playbook: Playbook, agent: Agent, kind: EventKind, values: Mapping[str, FieldValue]) -> str:
    """Explains why an event of this kind does not run an agent."""
    if not agent.header.enabled:
        return "It is disabled."
    listing = [t for t in playbook.script.triggers if any(playbook.agent_for(r.id) is agent for r in t.refs)]
    if not listing:
        return "No trigger lists it."
    gated = next((trigger for trigger in listing if listens_to(trigger, kind)), None)
    if gated is None:
        return f"It runs only on: {', '.join(dict.fromkeys(trigger.type for trigger in listing))}."
    key = gated.if_field or ""
    need = (
        f"one of {', '.join(gated.only_in)}" if gated.only_in else f"none of {', '.join(gated.not_in or ())}"
    )
    held = values[key].text if key in values else None
    return f"The trigger on line {gated.line} needs {key} to be {need}, and it is {held or 'empty'}."
