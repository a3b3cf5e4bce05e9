"""A deal's overview, for a terminal."""

from collections.abc import Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from domain.deals.deals import DealState, FieldValue, OwedBy, TaskStatus
from domain.deals.evidence import Evidence
from domain.playbooks.fields import FieldDefinition, FieldType, Signal
from domain.playbooks.playbooks import Playbook
from domain.workspaces.config import Config

# Each has a shape of its own, so that none is told by colour alone.
_MARKS = {
    Signal.GREEN: ("●", "green"),
    Signal.YELLOW: ("◐", "yellow"),
    Signal.RED: ("✗", "red"),
    None: ("·", "dim"),
}
_MOST_ACTIONS = 3


def legend() -> Text:
    meanings = {
        Signal.GREEN: "confirmed",
        Signal.YELLOW: "some evidence",
        Signal.RED: "a problem",
        None: "unknown",
    }
    return Text("   ").join(Text.assemble(_MARKS[signal], f" {word}") for signal, word in meanings.items())


def deal_panel(state: DealState, config: Config) -> Panel:
    deal = state.deal
    playbook, seller = config.playbooks[deal.playbook_id], config.users.get(deal.seller_id or "")
    parts = [_top_row(state, playbook), _signals(state, playbook), *_actions(state)]
    return Panel(
        Group(parts[0], *(item for part in parts[1:] for item in ("", part))),
        title=Text(deal.name, "bold"),
        title_align="left",
        subtitle=Text(f"{seller.name if seller else 'No seller'} · {deal.event_count} events", "dim"),
        subtitle_align="right",
        box=box.ROUNDED,
        border_style="bright_black",
        padding=(0, 1),
    )


def _top_row(state: DealState, playbook: Playbook) -> Table:
    fields = [
        playbook.fields[key] for key in playbook.record.layout.top_row if key and key in playbook.fields
    ]
    row = Table.grid(padding=(0, 3))
    row.add_row(*(Text(field.label, "dim") for field in fields))
    row.add_row(*(_headline(field, state.value(field.key)) for field in fields))
    return row


def _headline(field: FieldDefinition, value: FieldValue) -> Text:
    words = value.text or "–"
    if field.type is FieldType.SELECT:
        words = words.replace("_", " ").capitalize()
    return Text.assemble(_MARKS[value.signal], " ", (words, "bold")) if value.signal else Text(words, "bold")


def _signals(state: DealState, playbook: Playbook) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(width=1)
    table.add_column(width=18)
    table.add_column(ratio=1)
    unknown = []
    quoted = [
        state.value(key).evidence for key, field in playbook.fields.items() if field.needs_buyer_evidence
    ]
    shown = {evidence[0] for evidence in quoted if evidence}
    for field in playbook.fields.values():
        value = state.value(field.key)
        if not field.rubric or field.key in playbook.record.layout.top_row:
            continue
        if value.value is None:
            if field.needs_buyer_evidence:
                unknown.append(field.label)
        else:
            table.add_row(
                Text(*_MARKS[value.signal]),
                Text(field.label),
                _value_with_quote(value, set() if field.needs_buyer_evidence else shown),
            )
    if unknown:
        table.add_row(Text(*_MARKS[None]), Text("Unknown", "dim"), Text(", ".join(unknown), "dim"))
    return table


def _value_with_quote(value: FieldValue, shown: set[Evidence]) -> Text:
    """Shows a value with its first quote, leaving out whichever of the two would only be a repeat."""
    if not value.evidence:
        return Text(value.text or "")
    quote = value.evidence[0]
    words = " ".join(quote.in_context.split())
    source = f" {quote.author.label}, {quote.occurred_at.day} {quote.occurred_at:%b}"
    summary = "" if words[-30:-1] in (value.text or "") else f"{value.text}\n"
    if summary and quote in shown:
        return Text(summary.rstrip())
    return Text.assemble(summary, (f"“{words}”", "italic"), (source, "dim"))


def _actions(state: DealState) -> Iterator[RenderableType]:
    for title, status, mark in (
        ("Recommended", TaskStatus.RECOMMENDED, "→"),
        ("To do", TaskStatus.TODO, "☐"),
    ):
        tasks = state.tasks_with(status)
        table = Table.grid(padding=(0, 1))
        for task in tasks[-_MOST_ACTIONS:]:
            due = f" Due {task.due_date.day} {task.due_date:%b}" if task.due_date else ""
            owed = f" Owed by {task.owed_by_name or 'the buyer'}." if task.owed_by is OwedBy.BUYER else ""
            table.add_row(Text(mark, "cyan"), Text.assemble(task.description, (owed + due, "dim")))
        if len(tasks) > _MOST_ACTIONS:
            table.add_row("", Text(f"and {len(tasks) - _MOST_ACTIONS} more", "dim"))
        if tasks:
            yield Group(Text(title, "bold cyan"), table)
