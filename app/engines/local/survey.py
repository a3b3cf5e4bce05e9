"""What the timeline says of every field, worked out as it is asked for."""

import re
from datetime import date
from functools import cached_property

from app.engines.local.promises import Promise, is_open, promises_in
from app.engines.local.quantities import spoken
from app.engines.local.reading import reader_for
from app.engines.local.verdicts import QUOTES, ChosenValue, Quote, day_of, from_findings, when
from domain.agents.briefing import Briefing
from domain.deals.deals import TaskStatus
from domain.deals.values import display
from domain.people.people import Side
from domain.playbooks.cues import Rule
from domain.playbooks.fields import FieldDefinition, FieldType, Signal
from domain.timeline.events import Event, EventKind
from domain.workspaces.writers import EngineName

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class FieldSurvey:
    def __init__(self, briefing: Briefing) -> None:
        self.briefing = briefing
        self.fields = briefing.playbook.writable_by(briefing.agent)
        self._own = {field.key for field in self.fields}
        self._findings = reader_for(briefing.playbook).findings(briefing.timeline)
        self._verdicts: dict[str, ChosenValue | None] = {}

    def verdict(self, field: FieldDefinition) -> ChosenValue | None:
        """What the engine would write in one of the agent's fields."""
        if field.key not in self._verdicts:
            self._verdicts[field.key] = None  # so that rules which name each other end
            self._verdicts[field.key] = self._decide(field)
        return self._verdicts[field.key]

    def standing(self, key: str) -> ChosenValue | None:
        """What the field will hold after this run."""
        current = self.briefing.state.value(key)
        if key in self._own and not current.pinned:
            verdict = self.verdict(self.briefing.playbook.fields[key])
            if verdict and self.may_replace(key, verdict):
                return verdict if verdict.value is not None else None
        if current.value is None:
            return None
        quotes = (
            Quote(e.quote, e.author, self._events[e.event_id])
            for e in current.evidence
            if e.event_id in self._events
        )
        return ChosenValue(current.value, current.signal, current.reason, tuple(quotes))

    def may_replace(self, key: str, verdict: ChosenValue) -> bool:
        """What a person, a CRM or a model wrote gives way only to something said since."""
        current = self.briefing.state.value(key)
        ours = current.writer is not None and current.writer.engine is EngineName.LOCAL
        since = (
            current.settled_at if ours or current.value is None else current.settled_at or current.updated_at
        )
        if since is None or (ours and not verdict.quotes):
            return True
        return any(not q.event.undated and q.event.occurred_at >= since for q in verdict.quotes)

    @cached_property
    def _events(self) -> dict[str, Event]:
        return {event.id: event for event in self.briefing.timeline}

    @cached_property
    def promises(self) -> list[Promise]:
        return promises_in(self.briefing)

    @cached_property
    def open_promises(self) -> list[Promise]:
        """The soonest first, without those whose task someone has closed."""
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
        if field.cues is None:
            return None
        verdict = from_findings(field, self._findings.get(field.key, ()), self.briefing)
        if verdict is None and field.cues.promises:
            verdict = self._promised(field)
        rule = next(filter(self._holds, field.cues.rules), None)
        if rule and (verdict is None or (rule.signal == "red" and verdict.signal is not Signal.RED)):
            ruled = self._ruled(rule, field)
            verdict = verdict if ruled.value == "" else ruled
        current = self.briefing.state.value(field.key)
        derived = field.cues.promises or field.cues.rules
        if verdict is None and derived and current.writer and current.writer.engine is EngineName.LOCAL:
            return ChosenValue(None, reason="What this rested on no longer holds.")
        return verdict

    def _promised(self, field: FieldDefinition) -> ChosenValue | None:
        is_date = field.type is FieldType.DATE
        shown = [p for p in self.open_promises if p.due or not is_date][: 1 if is_date else 2]
        if not shown:
            return None
        lines = (p.description + (f" (due {spoken(p.due)})" if p.due else "") for p in shown)
        value = str(shown[0].due) if is_date else "; ".join(lines) + "."
        reason = f"Promised by {shown[0].quote.author.label}, {when(shown[0].quote.event, self.briefing)}."
        return ChosenValue(
            value, Signal.YELLOW if field.rubric else None, reason, tuple(p.quote for p in shown)
        )

    def _is_red(self, key: str) -> bool:
        return (standing := self.standing(key)) is not None and standing.signal is Signal.RED

    def _has_passed(self, key: str) -> bool:
        field, standing = self.briefing.playbook.fields.get(key), self.standing(key)
        is_date = field is not None and field.type is FieldType.DATE
        return is_date and standing is not None and str(standing.value) < self.briefing.today.isoformat()

    def _holds(self, rule: Rule) -> bool:
        return (
            bool(self.briefing.timeline)
            and all(self.standing(key) and not self._is_red(key) for key in rule.found)
            and (not rule.red or any(map(self._is_red, rule.red)))
            and not any(map(self.standing, rule.missing))
            and all(map(self._has_passed, rule.passed))
            and (rule.quiet_days is None or self._quiet_days >= rule.quiet_days)
        )

    @cached_property
    def _quiet_days(self) -> int:
        for event in reversed(self.briefing.timeline):
            if not event.undated and any(p.author.side is not Side.SELLER for p in event.passages):
                return (self.briefing.today - day_of(event, self.briefing)).days
        return 0

    def _ruled(self, rule: Rule, field: FieldDefinition) -> ChosenValue:
        grounds = map(self.standing, (*filter(self._is_red, rule.red), *rule.found))
        quotes = {g.quotes[0].text: g.quotes[0] for g in grounds if g and g.quotes}
        signal = Signal(rule.signal) if rule.signal else None
        reason = self.filled(rule.reason) if rule.reason else None
        text = self.filled(rule.value)
        value = text.lower() in ("true", "yes") if field.type is FieldType.BOOLEAN else text
        return ChosenValue(value, signal, reason, tuple(quotes.values())[:QUOTES])

    def filled(self, template: str, field: FieldDefinition | None = None) -> str:
        """The template with its placeholders replaced. A sentence whose placeholder is empty is left out."""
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
                gaps = [f for f in qualifying if not self.standing(f.key)]
                return _listed(sorted(gaps, key=lambda f: -f.cues.priority if f.cues else 0))
            case "concerns":
                return _listed([f for f in qualifying if self._is_red(f.key)])
            case "quiet_days":
                return str(self._quiet_days)
            case "latest":
                last = next(
                    (e for e in reversed(briefing.timeline) if e.kind is not EventKind.CALENDAR), None
                )
                return f"{last.kind.replace('_', ' ')}, {when(last, briefing)}" if last else ""
        if name not in briefing.playbook.fields or not (standing := self.standing(name)):
            return ""
        shown = (display(standing.value) or "").removesuffix(".")
        return shown.replace("_", " ") if briefing.playbook.fields[name].options else shown

    def _who(self, field: FieldDefinition | None) -> str:
        """The buyer who spoke of the field, or else the one who has taken part most lately."""
        standing = self.standing(field.key) if field else None
        authors = [quote.author for quote in standing.quotes] if standing else []
        authors += [p.author for event in self.briefing.timeline[:-11:-1] for p in event.passages]
        authors += self.briefing.state.deal.contacts
        return next((a.name for a in authors if a.side is Side.BUYER and a.name), "the buyer")


def _listed(fields: list[FieldDefinition]) -> str:
    labels = [field.label for field in fields]
    return ", ".join(labels[:3]) + (f" and {len(labels) - 3} more" if len(labels) > 3 else "")
