"""One deal in memory, worked on by the local engine through the real loop and rules."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache

from app.agents.dry_run import dry_run_agent
from app.agents.evaluation import playbook_of
from app.engines.local.engine import LocalEngine
from app.playbooks.fields_file import parse_fields
from app.playbooks.files import template
from domain.agents.briefing import Briefing
from domain.common.limits import Limits
from domain.deals import writes
from domain.deals.changes import ChangeKind, applied
from domain.deals.context import DealContext
from domain.deals.deals import Deal, DealState, TaskStatus
from domain.people.people import Person, Side
from domain.runs import dispatch
from domain.runs.event_batches import EventBatch
from domain.timeline.events import Event, EventKind, Passage, in_order
from domain.workspaces.workspaces import Workspace
from domain.workspaces.writers import Writer, WriterKind
from persistence.engine.ids import new_id

DANA = Person("Dana Ruiz", "dana@buyer.example", Side.BUYER)
SAM = Person("Sam Seller", "sam@seller.example", Side.SELLER)
PERSON = Writer(WriterKind.USER, "Sam Seller", "user")
MONDAY = datetime(2027, 3, 1, 9, tzinfo=UTC)
WORKSPACE = Workspace("workspace", "Seller Ltd", "playbook")


@cache
def playbook(name="meddpicc"):
    return playbook_of(template(name))


def with_field(**keys):
    """A playbook with one field of a user's own, `mine`, given as the lines of its YAML."""
    lines = "".join(f"    {key}: {value}\n" for key, value in keys.items())
    documents = {"subagents/keeper.md": "---\ndefault_owner: true\n---\n"}
    documents["PLAYBOOK.md"] = '<trigger type="any"><ref id="keeper"/></trigger>'
    return playbook_of(parse_fields(f"fields:\n  - key: mine\n    label: Mine\n{lines}", documents))


class Desk:
    def __init__(self, book=None, engine=None):
        self.playbook, self.engine = book or playbook(), engine or LocalEngine()
        self.state = DealState(Deal("deal", "Buyer Inc", "playbook", None, MONDAY, MONDAY))
        self.timeline, self.now = (), MONDAY

    async def hears(self, *said, day=None, **details):
        """Each is Dana's text, or an author and a text. No write may be refused. Returns the changes."""
        self.now += timedelta(minutes=1)
        at = self.now if day is None else MONDAY + timedelta(days=day)
        self.now = max(self.now, at)
        passages = tuple(Passage(DANA, s) if isinstance(s, str) else Passage(*s) for s in said)
        people = tuple(dict.fromkeys([DANA, SAM, *(passage.author for passage in passages)]))
        number = len(self.timeline) + 1
        event = Event(
            f"e{number}", "deal", number, EventKind.EMAIL, at, self.now, passages, people, **details
        )
        self.timeline = in_order([*self.timeline, event])
        changes, self.runs = [], {}
        for agent in dispatch.agents_for_events(self.playbook, [event.kind], self.state.values):
            part = EventBatch(number, (number,))
            briefing = Briefing(
                WORKSPACE, self.playbook, agent, None, self.state, self.timeline, part, self.now
            )
            done = await dry_run_agent(self.engine, briefing, Limits())
            self.state, self.runs[agent.slug] = done.state, done.conversation.agent_run
            changes += done.changes
        assert [change.message for change in changes if change.kind is ChangeKind.WRITE_REFUSED] == []
        return changes

    def person_sets(self, key, value, pin=False, writer=PERSON):
        self.now += timedelta(minutes=1)
        context = DealContext(WORKSPACE, self.playbook, self.state, self.now, new_id, Limits())
        self.state = applied(
            self.state, writes.decide(context, writes.Write(key, value, writer, pin=pin)).changes
        )

    def person_closes(self, task):
        closed = replace(task, status=TaskStatus.DELETED)
        self.state = replace(self.state, tasks={**self.state.tasks, task.id: closed})

    def __getitem__(self, key):
        return self.state.value(key)

    @property
    def todos(self):
        return [
            (task.description, task.due_date and str(task.due_date))
            for task in self.state.tasks_with(TaskStatus.TODO)
        ]

    @property
    def moves(self):
        return self.state.tasks_with(TaskStatus.RECOMMENDED)

    @property
    def assessment(self):
        [document] = self.state.documents.values()
        return document.content
