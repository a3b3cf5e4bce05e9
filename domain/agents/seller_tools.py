"""The tools of a seller's run. They read that seller's deals, and write only that seller's documents."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from domain.agents import actions, agenda
from domain.agents.briefing import SellerBriefing
from domain.agents.markup import event_markup, lines, tag, values_markup
from domain.agents.tool_executor import ToolExecutor, agent_document, read_document
from domain.common.errors import Forbidden, NotFound
from domain.common.limits import Limits
from domain.deals.context import DealContext
from domain.deals.deals import TaskStatus
from domain.playbooks.documents import Document
from domain.runs.event_batches import EventBatch, cut_to_budget


@dataclass(slots=True, kw_only=True)
class SellerToolExecutor(ToolExecutor):
    briefing: SellerBriefing
    documents: dict[str, Document]  # the seller's, by path
    readable: Mapping[str, DealContext]  # those of the seller's deals that this turn asks for, by path
    limits: Limits
    new_id: Callable[[str], str]

    def _use(self, action: actions.ToolAction) -> str:
        match action:
            case actions.WriteDocument():
                return self._write_document(action)
            case actions.ReadDocument(path) if path in self.readable:
                return self._read_deal(self.readable[path])
            case actions.ReadDocument(path) if agenda.deal_id_in(path):
                most = agenda.MOST_DEALS_A_TURN
                raise NotFound(f"This seller has no deal {path!r:.80}, or the turn reads over {most} deals.")
            case actions.ReadDocument(path):
                return read_document(path, self.documents, self.briefing.playbook, self.limits)
        raise Forbidden(
            "A seller's run changes no deal. It has only write_document, read_document and finish."
        )

    def _write_document(self, wanted: actions.WriteDocument) -> str:
        briefing = self.briefing
        blank = Document(self.new_id("doc"), "", "", 1, briefing.now, self.writer, user_id=briefing.seller.id)
        change = agent_document(wanted, self.documents, briefing.agent, blank, self.limits.document_bytes)
        if change and isinstance(change.after, Document):
            self.changes.append(change)
            self.documents[change.after.path] = change.after
        return "Saved."

    def _read_deal(self, context: DealContext) -> str:
        state, zone = context.state, ZoneInfo(self.briefing.timezone)
        budget = self.limits.timeline_tokens // agenda.MOST_DEALS_A_TURN
        entries = [
            *values_markup(context.playbook, state),
            *(agenda.task_markup(task, zone) for task in state.tasks_with(TaskStatus.TODO)),
            *(event_markup(event, zone) for event in cut_to_budget(context.timeline, EventBatch(0), budget)),
        ]
        return tag("deal", lines(entries), name=state.deal.name)
