"""Moving a deal to another playbook, with its agents' cursors, its runs and its timers."""

from contextlib import suppress
from dataclasses import replace

from domain.common.errors import Conflict
from domain.deals.playbook_mapping import PlaybookMapping
from domain.deals.playbook_moves import PlaybookMoveReport, playbook_move
from domain.runs import manual_runs
from domain.runs.runs import RunStatus
from domain.services.deals.contexts import record, working_on
from domain.services.ports import Ports
from domain.services.ports.store import RollBack, Transaction
from domain.services.runs.corrections import request_correction, stop_run
from domain.services.runs.queueing import request_run, unfinished_runs
from domain.services.timeline.meetings import reset_meeting_timer
from domain.workspaces import access
from domain.workspaces.users import Actor
from domain.workspaces.writers import writer_of

_MOVED = "This deal has just moved to your playbook, so some of your fields may be empty. Fill them in."


async def change_playbook(
    ports: Ports, actor: Actor, deal_id: str, playbook_id: str, *, dry_run: bool = False
) -> PlaybookMoveReport:
    """Moves a deal to another playbook, whose agents then run. A dry run does the same, and rolls it back."""
    with suppress(RollBack):
        async with working_on(ports, actor, deal_id) as (tx, context):
            access.require_owner(actor, tx.config, context.state.deal)
            target = access.usable_playbook(actor, tx.config, playbook_id)
            if target.id == context.playbook.id:
                raise Conflict(f"This deal follows {target.record.name} already.", "playbook_id")
            mapping = PlaybookMapping(context.playbook, target)
            changes, report = playbook_move(context, mapping, writer_of(actor))
            state = record(tx, context, changes).state
            report.stopped_runs = await _restart_runs(tx, deal_id, mapping)
            have_read = await _carry_cursors(tx, deal_id, mapping)
            await reset_meeting_timer(ports.formats.occurrences, tx, deal_id)
            if state.deal.event_count:
                agents = manual_runs.agents_on(target, state, None)
                report.new_agents = [agent.name for agent in agents if agent.id not in have_read]
                await request_correction(tx, state, _MOVED)
            if dry_run:
                raise RollBack
    return report


async def _restart_runs(tx: Transaction, deal_id: str, mapping: PlaybookMapping) -> int:
    """Cancels the deal's unfinished runs, asks the new playbook's agents for their work, and counts them."""
    runs = await unfinished_runs(tx, deal_id)
    # The queued one goes first, or stopping the other would hand over to it.
    for run in sorted(runs, key=lambda run: run.status is RunStatus.RUNNING):
        await stop_run(tx, run, "The deal moved to another playbook.")
    for cause in filter(None, (mapping.cause(cause) for run in runs for cause in run.causes)):
        await request_run(tx, cause, mapping.target.id, deal_id=deal_id)
    return len(runs)


async def _carry_cursors(tx: Transaction, deal_id: str, mapping: PlaybookMapping) -> set[str]:
    """Lets each agent go on from where its namesake was, so that it makes no task or draft a second time.

    Returns the ids of the agents that have a cursor on the deal.
    """
    cursors = await tx.agent_cursors.find(deal_id=deal_id)
    carried = [replace(c, agent_id=agent.id) for c in cursors if (agent := mapping.agent(c.agent_id))]
    tx.save(*carried)
    return {cursor.agent_id for cursor in (*cursors, *carried)}
