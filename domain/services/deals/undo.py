"""Undoing a run."""

from dataclasses import replace

from domain.common.errors import Conflict
from domain.deals import undo
from domain.runs.runs import Run
from domain.services.deals.contexts import record, timeline_of, working_with
from domain.services.ports import Ports
from domain.services.timeline.timelines import change_events
from domain.workspaces.users import Actor
from domain.workspaces.writers import writer_of


async def undo_run(ports: Ports, actor: Actor, run_id: str) -> tuple[str, list[undo.Undone]]:
    """Returns the deal's id, and what became of each thing that the run wrote."""
    async with working_with(ports, actor, Run, run_id) as (tx, context, run):
        if not run.is_over:
            raise Conflict("This run has not ended yet.", "id")
        deal_id = context.state.deal.id
        proposals = {proposal.id: proposal for proposal in await tx.proposals.find(deal_id=deal_id)}
        context = replace(
            context,
            state=replace(context.state, proposals=proposals),
            timeline=await timeline_of(tx, deal_id),
        )
        log = await tx.changes.find(run_id=run.id)
        changes, report = undo.undo(context, log, writer_of(actor))
        context = record(tx, context, changes)
        versions, speakers = undo.undo_speakers(context, log, tx.config)
        if versions:
            change_events(tx, context, versions, "Took back who a speaker is", writer_of(actor))
    return deal_id, [*speakers, *report]
