"""Undoing a run."""

from dataclasses import replace

from domain.common.errors import Conflict
from domain.deal import undo
from domain.deal.changes import Change
from domain.deal.deals import Proposal
from domain.running.runs import Run
from domain.services.deal.scenes import record, timeline_of, working_with
from domain.services.ports import Ports
from domain.workspace.people import Actor
from domain.workspace.writers import writer_of


async def undo_run(ports: Ports, actor: Actor, run_id: str) -> tuple[str, list[undo.Undone]]:
    """Returns the deal's id, and what became of each thing that the run wrote."""
    async with working_with(ports, actor, Run, run_id) as (tx, scene, run):
        if not run.is_over:
            raise Conflict("This run has not ended yet.", "id")
        deal_id = scene.state.deal.id
        proposals = {proposal.id: proposal for proposal in await tx.find(Proposal, deal_id=deal_id)}
        scene = replace(
            scene, state=replace(scene.state, proposals=proposals), timeline=await timeline_of(tx, deal_id)
        )
        changes, report = undo.undo(scene, await tx.find(Change, run_id=run.id), writer_of(actor))
        await record(tx, scene, changes)
    return deal_id, report
