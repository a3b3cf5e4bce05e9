"""What the timeline says of every field, worked out as it is asked for."""

import re
from datetime import date
from functools import cached_property

from app.engines.local.chosen_values import QUOTES, ChosenValue, Quote, day_label, day_of, from_findings
from app.engines.local.promises import Promise, is_open, promises_in
from app.engines.local.quantities import format_day
from app.engines.local.reading import findings
from domain.agents.briefing import Briefing
from domain.deals.deals import TaskStatus
from domain.deals.values import display
from domain.people.people import Side
from domain.playbooks.cues import Rule
from domain.playbooks.fields import FieldDefinition, FieldType, Signal
from domain.timeline.events import EventKind
from domain.workspaces.writers import EngineName

_MAY_BE_THE_BUYER = (Side.BUYER, Side.UNKNOWN)
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class FieldSurvey:
    """The values that one agent finds on one deal's timeline. Each is worked out once, when asked for."""

    def __init__(self, briefing: Briefing) -> None:
        self.briefing = briefing
        self.fields = briefing.playbook.writable_by(briefing.agent)
        self._own = {field.key for field in self.fields}
        self._events = {event.id: event for event in briefing.timeline}
        self._findings = findings(briefing)
        self._chosen: dict[str, ChosenValue | None] = {}

    def chosen_value(self, field: FieldDefinition) -> ChosenValue | None:
        """Returns what the engine would write in one of the agent's fields."""
        if field.key not in self._chosen:
            self._chosen[field.key] = None  # so that rules which name each other end
            self._chosen[field.key] = self._decide(field)
        return self._chosen[field.key]

    def value_after_run(self, key: str) -> ChosenValue | None:
        """Returns what any field will hold after this run, or None if it will be empty."""
        current = self.briefing.state.value(key)
        if key in self._own and not current.pinned:
            chosen = self.chosen_value(self.briefing.playbook.fields[key])
            if chosen and self.may_replace(key, chosen):
                return chosen if chosen.value is not None else None
        if current.value is None:
            return None
        return ChosenValue(current.value, current.signal, current.reason, self._quotes_of(key))

    def _quotes_of(self, key: str) -> tuple[Quote, ...]:
        evidence, events = self.briefing.state.value(key).evidence, self._events
        return tuple(Quote(e.quote, e.author, events[e.event_id]) for e in evidence if e.event_id in events)

    def may_replace(self, key: str, chosen: ChosenValue) -> bool:
        """Tells whether the chosen value may take the current one's place.

        What a person, a CRM or a model wrote gives way only to something said since.
        """
        current, ours = self.briefing.state.value(key), self._is_ours(key)
        since = (
            current.settled_at if ours or current.value is None else current.settled_at or current.updated_at
        )
        if since is None or (ours and not chosen.quotes):
            return True
        return any(not q.event.undated and q.event.occurred_at >= since for q in chosen.quotes)

    @cached_property
    def promises(self) -> list[Promise]:
        return promises_in(self.briefing)

    @cached_property
    def open_promises(self) -> list[Promise]:
        """Lists the open promises, the soonest first, without those whose task someone has closed."""
        tasks = self.briefing.state.tasks.values()
        closed = {t.description: t.created_at for t in tasks if t.status is not TaskStatus.TODO}
        found = [
            p
            for p in self.promises
            if is_open(p, self.briefing)
            and (p.description not in closed or closed[p.description] < p.quote.event.received_at)
        ]
        latest = day_of(self.briefing.timeline[-1], self.briefing) if found else date.min
        return sorted(found, key=lambda p: (p.due is None or p.due < latest, p.due or date.max))

    def _decide(self, field: FieldDefinition) -> ChosenValue | None:
        chosen = from_findings(field, self._findings.get(field.key, ()), self.briefing)
        if chosen is None and field.cues and field.cues.promises:
            chosen = self._value_from_promises(field)
        rule = next(filter(self._rule_holds, field.cues.rules if field.cues else ()), None)
        if rule and (chosen is None or (rule.signal == "red" and chosen.signal is not Signal.RED)):
            from_rule = self._value_from_rule(rule, field)
            chosen = chosen if from_rule.value == "" else from_rule
        if chosen and chosen.value is not None:
            return chosen
        # It clears only what it wrote itself. Where that takes a quote, a text gives the ones it rested on.
        if not self._is_ours(field.key) or self.briefing.state.value(field.key).value is None:
            return None
        quotes = self._quotes_of(field.key) if field.needs_quote and field.type is FieldType.TEXT else ()
        if chosen is None and (quotes or not field.needs_quote):
            return ChosenValue(None, reason="What this rested on no longer counts.", quotes=quotes)
        return chosen

    def _is_ours(self, key: str) -> bool:
        writer = self.briefing.state.value(key).writer
        return writer is not None and writer.engine is EngineName.LOCAL

    def _value_from_promises(self, field: FieldDefinition) -> ChosenValue | None:
        is_date = field.type is FieldType.DATE
        shown = [p for p in self.open_promises if p.due or not is_date][: 1 if is_date else 2]
        if not shown:
            return None
        lines = (p.description + (f" (due {format_day(p.due)})" if p.due else "") for p in shown)
        value = str(shown[0].due) if is_date else "; ".join(lines) + "."
        reason = (
            f"Promised by {shown[0].quote.author.label}, {day_label(shown[0].quote.event, self.briefing)}."
        )
        return ChosenValue(
            value, Signal.YELLOW if field.rubric else None, reason, tuple(p.quote for p in shown)
        )

    def _is_red(self, key: str) -> bool:
        return (after_run := self.value_after_run(key)) is not None and after_run.signal is Signal.RED

    def _has_passed(self, key: str) -> bool:
        field, after_run = self.briefing.playbook.fields.get(key), self.value_after_run(key)
        is_date = field is not None and field.type is FieldType.DATE
        return is_date and after_run is not None and str(after_run.value) < self.briefing.today.isoformat()

    def _rule_holds(self, rule: Rule) -> bool:
        return (
            bool(self.briefing.timeline)
            and all(self.value_after_run(key) and not self._is_red(key) for key in rule.found)
            and (not rule.red or any(map(self._is_red, rule.red)))
            and not any(map(self.value_after_run, rule.missing))
            and all(map(self._has_passed, rule.passed))
            and (rule.quiet_days is None or self._quiet_days >= rule.quiet_days)
        )

    @cached_property
    def _quiet_days(self) -> int:
        for event in reversed(self.briefing.timeline):
            if not event.undated and any(p.author.side in _MAY_BE_THE_BUYER for p in event.passages):
                return (self.briefing.today - day_of(event, self.briefing)).days
        return 0

    def _value_from_rule(self, rule: Rule, field: FieldDefinition) -> ChosenValue:
        grounds = map(self.value_after_run, (*filter(self._is_red, rule.red), *rule.found))
        quotes = {g.quotes[0].text: g.quotes[0] for g in grounds if g and g.quotes}
        signal = Signal(rule.signal) if rule.signal else None
        reason = self.fill_in(rule.reason) if rule.reason else None
        text = self.fill_in(rule.value)
        value = text.lower() in ("true", "yes") if field.type is FieldType.BOOLEAN else text
        return ChosenValue(value, signal, reason, tuple(quotes.values())[:QUOTES])

    def fill_in(self, template: str, field: FieldDefinition | None = None) -> str:
        """Replaces a template's placeholders. A sentence with an empty placeholder is left out."""
        kept = []
        for sentence in re.split(r"(?<=\.) ", template):
            parts = _PLACEHOLDER.split(sentence)
            parts[1::2] = [self._placeholder(name, field) for name in parts[1::2]]
            if all(parts[1::2]):
                kept.append("".join(parts))
        return " ".join(kept)

    def _placeholder(self, name: str, field: FieldDefinition | None) -> str:
        briefing = self.briefing
        qualifying = [f for f in briefing.playbook.fields.values() if f.needs_buyer_evidence]
        match name:
            case "who":
                return self._who(field)
            case "gaps":
                gaps = [f for f in qualifying if not self.value_after_run(f.key)]
                return _listed(sorted(gaps, key=lambda f: -f.cues.priority if f.cues else 0))
            case "concerns":
                return _listed([f for f in qualifying if self._is_red(f.key)])
            case "quiet_days":
                return str(self._quiet_days)
            case "latest":
                last = next(
                    (e for e in reversed(briefing.timeline) if e.kind is not EventKind.CALENDAR), None
                )
                return f"{last.kind.replace('_', ' ')}, {day_label(last, briefing)}" if last else ""
        if name not in briefing.playbook.fields or not (after_run := self.value_after_run(name)):
            return ""
        shown = (display(after_run.value) or "").removesuffix(".")
        return shown.replace("_", " ") if briefing.playbook.fields[name].options else shown

    def _who(self, field: FieldDefinition | None) -> str:
        """Names the buyer who spoke of the field, or else the one who took part most recently."""
        after_run = self.value_after_run(field.key) if field else None
        authors = [quote.author for quote in after_run.quotes] if after_run else []
        authors += [p.author for event in reversed(self.briefing.timeline[-10:]) for p in event.passages]
        authors += self.briefing.state.deal.contacts
        return next((a.name for a in authors if a.side is Side.BUYER and a.name), "the buyer")


def _listed(fields: list[FieldDefinition]) -> str:
    labels = [field.label for field in fields]
    return ", ".join(labels[:3]) + (f" and {len(labels) - 3} more" if len(labels) > 3 else "")
