"""A worker of this release finishes the jobs that the first release left waiting."""

import asyncio
import json
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

from domain.people.people import Person, Side
from domain.runs.runs import CauseKind, RunStatus
from domain.services.timeline.events import ingest_event
from domain.timeline.events import Event, EventKind, NewEvent, Passage
from domain.timeline.inbox import reader_key
from domain.workspaces.users import Actor
from persistence.engine.database import Database
from persistence.jobs import job_records
from tests import dumps
from tests.conftest import opened
from tests.reliability.traffic import UNFINISHED, Fleet
from tests.support.client import BUYER, SELLER, eventually
from tests.support.processes import environment


def with_everything_due(dumped):
    """The timers' time has come, and the webhook, whose address is invented, is off."""
    due = (datetime.now(UTC) - timedelta(minutes=1)).replace(tzinfo=None).isoformat()
    for job in dumped["jobs"]:
        job["delay_seconds"] = 0
    for task in dumped["tables"]["tasks"]:
        if task["schedule"]:
            task["schedule"] = json.dumps(json.loads(task["schedule"]) | {"at": f"{due}Z"})
    for timer in dumped["tables"]["cron_timers"]:
        timer["due_at"] = due
    for webhook in dumped["tables"]["webhooks"]:
        webhook["enabled"] = False
    return dumped


async def test_the_first_formats_runs_and_timers_finish(database_url, tmp_path):
    old = with_everything_due(json.loads((dumps.FOLDER / "0001.json").read_text(encoding="utf-8")))
    dumps.load(old, Database(database_url))
    job_ids = [job["id"] for job in old["jobs"]]
    [queued] = [run["id"] for run in old["tables"]["runs"] if run["status"] == "QUEUED"]
    [old_timer] = old["tables"]["cron_timers"]

    with ExitStack() as stack:
        await Fleet(stack, environment(database_url), tmp_path).start("worker")
        async with opened(database_url) as app:

            async def is_done():
                later = app.store.now() + timedelta(minutes=1)
                ended = await asyncio.to_thread(job_records.succeeded_before, app.store.jobs, later, 100)
                async with app.store.read(old_timer["workspace_id"]) as reader:
                    return set(job_ids) <= set(ended) and not await reader.runs.find(status=UNFINISHED)

            await eventually(is_done)
            async with app.store.read(old_timer["workspace_id"]) as reader:
                runs = {run.id: run for run in await reader.runs.find()}
                [timer], [backtest] = await reader.cron_timers.find(), await reader.backtests.find()
                [task] = [task for task in await reader.tasks.find() if task.schedule]

    assert runs[queued].status is backtest.status is RunStatus.SUCCEEDED
    assert runs[task.schedule.run_id].status is RunStatus.SUCCEEDED
    [agenda] = [run for run in runs.values() if CauseKind.CRON in {cause.kind for cause in run.causes}]
    assert agenda.status is RunStatus.SKIPPED  # it ran, and its agent needs a model
    assert timer.id != old_timer["id"] and timer.due_at > datetime.now(UTC)


async def test_the_first_formats_proposals_stay_open_only_if_they_can_be_accepted(database_url):
    old = json.loads((dumps.FOLDER / "0001.json").read_text(encoding="utf-8"))
    [sound] = [one for one in old["tables"]["proposals"] if one["status"] == "OPEN"]
    old["tables"]["proposals"].append(sound | {"id": "proposal_outdated", "replaces": '"something else"'})
    dumps.load(old, Database(database_url))
    async with opened(database_url) as app, app.store.read(sound["workspace_id"]) as reader:
        statuses = {one.id: one.status for one in await reader.proposals.find()}
    assert (statuses[sound["id"]], statuses["proposal_outdated"]) == ("OPEN", "REPLACED")


async def test_the_first_formats_contacts_become_people_and_keep_routing(database_url):
    old = json.loads((dumps.FOLDER / "0001.json").read_text(encoding="utf-8"))
    [old_deal], [user] = old["tables"]["deals"], old["tables"]["users"]
    stored = next(event for event in old["tables"]["events"] if event["deal_id"])
    guest = {
        "name": "Gus Hale",
        "email": None,
        "side": "BUYER",
        "title": None,
    }  # only a client can have said so
    stored["participants"] = json.dumps([*json.loads(stored["participants"]), guest])
    dumps.load(old, Database(database_url))
    async with opened(database_url) as app:
        config = await app.store.config(old_deal["workspace_id"])
        admin = Actor(config.workspace.id, config.users[user["id"]])
        new = NewEvent(
            EventKind.EMAIL, (Passage(Person(email="cfo@buyer.example"), "Hello."),), (Person(**SELLER),)
        )
        assert (await ingest_event(app.ports, admin, None, new)).event.deal_id == old_deal["id"]
        async with app.store.read(config.workspace.id) as reader:
            [deal], [person] = await reader.deals.find(), await reader.people.find()
            assert await reader.people_reviews.find() == []
            assert len(await reader.inbox_keys.find(key=reader_key(user["id"]))) == 1
            event = await reader.get(Event, stored["id"])
    assert [(c.name, c.email, c.side, c.person_id) for c in deal.contacts] == [
        (*BUYER.values(), Side.BUYER, person.id)
    ]
    assert (person.addresses, deal.account.domains) == ((BUYER["email"],), ("buyer.example",))
    assert [(p.name, p.side) for p in event.participants] == [
        ("Dana Ruiz", Side.BUYER),
        ("Gus Hale", Side.BUYER),
    ]
    assert [one.person.name for one in event.set_sides] == ["Gus Hale"]
