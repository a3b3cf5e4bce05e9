"""An invented workspace of any size, for benchmarks.

    python -m benchmarks.seed DATABASE_URL [--deals 20000]

It prints the admin's token. Records are written directly, with their change log, and trigger no runs.
"""

import argparse
import asyncio
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta

from app.settings import Settings
from app.wiring import Application, application
from domain.deals.changes import Change, ChangeKind
from domain.deals.deals import Deal, FieldValue, Task, TaskStatus
from domain.deals.evidence import Evidence
from domain.deals.values import Value, display
from domain.people.contacts import with_contacts
from domain.people.people import Contact, Person, Side
from domain.playbooks.fields import FieldDefinition, FieldType, Signal
from domain.playbooks.playbooks import Playbook
from domain.runs.runs import Cause, CauseKind, Run, RunStatus
from domain.services.ports.store import WORKSPACE, Transaction
from domain.services.workspaces.workspaces import create_user, create_workspace
from domain.timeline.events import Event, EventKind, Meeting, Passage
from domain.workspaces.users import Actor, Role
from domain.workspaces.writers import EngineName, Writer, WriterKind

_WORDS = """audit budget contract depot director finance forecast invoice legal migration pilot procurement
quarter renewal review rollout savings security signature sponsor supplier timeline training warehouse we need
the our before after will must with from should""".split()  # noqa: SIM905
_DEALS_A_COMMIT = 100
_DEALS_A_MEETING = 25
_SELLERS = 10
_QUOTE_WORDS = 14


@dataclass(frozen=True, slots=True)
class Seeded:
    admin: Actor
    token: str  # the admin's
    seller_tokens: list[str]  # of MEMBERs, who have an equal share of the deals
    deal_ids: list[str]  # oldest first
    long_deal_ids: list[str]  # those with a long timeline
    playbook: Playbook


async def seed(
    app: Application, deals: int = 2_000, events: int = 10, long_deals: int = 2, long_events: int = 1_000
) -> Seeded:
    """Each deal has a value in every field, with one or two quotes, 4 open tasks, 3 recommendations and a run."""
    admin, token = await create_workspace(app.ports, "Invented Ltd", "admin@seller.example")
    sellers = [
        await create_user(app.ports, admin, f"Seller {n}", f"seller{n}@seller.example", Role.MEMBER)
        for n in range(_SELLERS)
    ]
    chance, ids = random.Random(deals), []
    for start in range(0, deals, _DEALS_A_COMMIT):
        async with app.store.system_write(admin.workspace_id, WORKSPACE) as tx:
            inventor = _Inventor(tx, chance)
            for number in range(start, min(start + _DEALS_A_COMMIT, deals)):
                length = long_events if number < long_deals else events
                ids.append(inventor.deal(number, sellers[number % _SELLERS][0].id, length))
    config = await app.store.config(admin.workspace_id)
    playbook = config.playbooks[config.workspace.default_playbook_id]
    return Seeded(admin, token, [secret for _, secret in sellers], ids, ids[:long_deals], playbook)


class _Inventor:
    def __init__(self, tx: Transaction, chance: random.Random) -> None:
        self._tx, self._chance = tx, chance
        self._now = tx.now.replace(microsecond=0)
        self._playbook = tx.config.playbooks[tx.config.workspace.default_playbook_id]

    def deal(self, number: int, seller_id: str, events: int) -> str:
        tx, name = self._tx, f"{self._chance.choice(_WORDS).title()} Company {number}"
        buyer = Person(f"Buyer {number}", f"buyer@company{number}.example", Side.BUYER)
        id = tx.new_id("deal")
        timeline = [self._event(id, buyer, n, events) for n in range(1, events + 1)]
        if number % _DEALS_A_MEETING == 0:
            meeting = Meeting(self._now + timedelta(hours=self._chance.randrange(1, 24 * 28)))
            timeline[-1] = replace(timeline[-1], kind=EventKind.CALENDAR, meeting=meeting)
        created_at, active_at = timeline[0].occurred_at, timeline[-1].occurred_at
        deal = Deal(id, name, self._playbook.id, seller_id, created_at, active_at, f"crm-{number}")
        deal = with_contacts(deal, [Contact(buyer.name, buyer.email, buyer.side)], tx.config.workspace)
        deal = replace(deal, event_count=events, timeline_revision=events)
        values = [self._value(field, timeline) for field in self._playbook.fields.values()]
        tx.log(Change(ChangeKind.DEAL_CREATED, f"Created {name}", None, deal, id, deal_id=id))
        tx.save(*timeline)
        tx.log(*(Change(ChangeKind.EVENT_ADDED, "An email", key=event.id, deal_id=id) for event in timeline))
        for value in values:
            tx.log(Change(ChangeKind.FIELD_WRITTEN, "Written", None, value, value.key, value.writer, id))
        run = Run(
            tx.new_id("run"),
            self._playbook.id,
            id,
            None,
            (Cause(CauseKind.EVENT, EventKind.EMAIL),),
            active_at,
        )
        tx.save(replace(run, status=RunStatus.SUCCEEDED, started_at=active_at, finished_at=active_at))
        for task in self._tasks(id):
            kind = ChangeKind.RECOMMENDATION_MADE if task.is_recommendation else ChangeKind.TASK_CREATED
            tx.log(Change(kind, task.description, None, task, task.id, task.writer, id))
        return id

    def _text(self, words: int) -> str:
        return " ".join(self._chance.choices(_WORDS, k=words)).capitalize() + "."

    def _event(self, deal_id: str, buyer: Person, number: int, last: int) -> Event:
        at = self._now - timedelta(hours=6 * (last - number), minutes=self._chance.randrange(300))
        passages = (Passage(buyer, self._text(120)),)
        id = self._tx.new_id("event")
        return Event(id, deal_id, number, EventKind.EMAIL, at, at, passages, (buyer,), self._text(4))

    def _writer(self, field: FieldDefinition) -> Writer:
        agent = self._playbook.owner(field)
        return Writer(WriterKind.AGENT, agent.name, None, agent.id, agent.slug, 1, EngineName.LOCAL)

    def _value(self, field: FieldDefinition, timeline: list[Event]) -> FieldValue:
        chance = self._chance
        value: Value = self._text(18)
        match field.type:
            case FieldType.SELECT:
                value = chance.choice(field.options)
            case FieldType.MULTI_SELECT:
                value = [self._text(1)]
            case FieldType.CURRENCY:
                value = {"amount": f"{chance.randrange(5, 900)}000.00", "currency": "USD"}
            case FieldType.DATE:
                value = (self._now + timedelta(days=chance.randrange(200))).date().isoformat()
            case FieldType.BOOLEAN:
                value = chance.random() < 0.5
            case FieldType.NUMBER:
                value = chance.randrange(1_000)
        signal = chance.choice(list(Signal)) if field.rubric else None
        quotes = tuple(map(_quote, chance.choices(timeline, k=chance.randint(1, 2))))
        held = FieldValue(timeline[0].deal_id or "", field.key, value, display(value), signal, self._text(12))
        return replace(held, evidence=quotes, updated_at=self._now, writer=self._writer(field), revision=1)

    def _tasks(self, deal_id: str) -> Iterator[Task]:
        for index, field in enumerate(self._chance.sample(list(self._playbook.fields.values()), 7)):
            id, writer = self._tx.new_id("task"), self._writer(field)
            task = Task(id, deal_id, self._text(9), TaskStatus.TODO, writer, self._now)
            if index < 4:
                yield replace(task, due_date=self._now.date() + timedelta(days=self._chance.randrange(30)))
            else:
                task = replace(task, status=TaskStatus.RECOMMENDED, is_recommendation=True)
                yield replace(task, rationale=self._text(14), source_field=field.key)


def _quote(event: Event) -> Evidence:
    [passage] = event.passages
    quote = " ".join(passage.text.split(" ", _QUOTE_WORDS)[:_QUOTE_WORDS])
    return Evidence(quote, event.id, event.number, 0, 0, len(quote), passage.author, event.occurred_at)


async def _main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database_url")
    parser.add_argument("--deals", type=int, default=2_000)
    arguments = parser.parse_args()
    async with application(Settings(_env_file=None, database_url=arguments.database_url)) as app:
        print((await seed(app, arguments.deals)).token)


if __name__ == "__main__":
    asyncio.run(_main())
