"""An agent's turn through the real rules and storage, with no worker or model."""

from dataclasses import replace

from domain.agents.actions import FieldUpdate, UpdateFields
from domain.agents.deal_tools import DealToolExecutor
from domain.deals.changes import ChangeKind
from domain.people.people import Person
from domain.runs.event_batches import EventBatch
from domain.runs.runs import AgentRun, Run, RunStatus
from domain.services.deals.contexts import context_of, record, timeline_of
from domain.services.runs.runs import run_change
from domain.services.timeline.events import ingest_event
from domain.timeline.events import EventKind, NewEvent, Passage
from domain.workspaces.writers import EngineName, Writer, WriterKind
from tests.support.client import BUYER


def writes(key, value, *quotes, signal=None):
    return UpdateFields((FieldUpdate(key, value, signal, quotes=quotes),))


async def buyer_says(app, actor, deal_id, text, kind=EventKind.CALENDAR, **details):
    """By default as a calendar event, which starts no run."""
    event = NewEvent(kind, (Passage(Person(**BUYER), text),), **details)
    return (await ingest_event(app.ports, actor, deal_id, event)).event


async def agent_does(app, workspace_id, deal_id, slug, *actions, new_events=()):
    """Stores a finished run in which the agent made these calls. Returns its AgentRun and the calls' results."""
    async with app.store.system_write(workspace_id, deal_id) as tx:
        context = context_of(app.ports, tx, await tx.deal_state(deal_id), await timeline_of(tx, deal_id))
        agent, local = context.playbook.agent_for(slug), EngineName.LOCAL
        run = Run(tx.new_id("run"), context.playbook.id, deal_id, None, (), tx.now, RunStatus.SUCCEEDED)
        turn = AgentRun(
            tx.new_id("agentrun"), run.id, agent.id, slug, agent.name, 1, local, None, tx.now, EventBatch(0)
        )
        writer = Writer(WriterKind.AGENT, agent.name, None, agent.id, slug, 1, local, run.id)
        executor = DealToolExecutor(
            context=context,
            agent=agent,
            writer=writer,
            new_events=new_events,
            seen={key: v.revision for key, v in context.state.values.items()},
        )
        results = executor.take_turn([("call", action) for action in actions])
        tx.save(run, replace(turn, status=RunStatus.SUCCEEDED))
        tx.log(run_change(run, ChangeKind.AGENT_STARTED, "Started", turn))
        record(tx, context, [replace(c, run_id=run.id, agent_run_id=turn.id) for c in executor.changes])
        tx.log(run_change(run, ChangeKind.AGENT_FINISHED, "Done", turn))
        tx.log(run_change(run, ChangeKind.RUN_FINISHED, "Run succeeded"))
    return turn, results
