"""Writes to a deal's fields by people and by other systems."""

from collections.abc import Sequence

from domain.common.errors import Invalid, Refusal
from domain.deal import writes
from domain.deal.deals import Proposal, ProposalStatus
from domain.deal.scene import Scene
from domain.playbook.fields import Signal
from domain.services.deal.scenes import record, working_on, working_with
from domain.services.ports import Ports, Transaction
from domain.workspace import access
from domain.workspace.people import Actor, Role
from domain.workspace.writers import Writer, WriterKind, writer_of


async def set_field_value(
    ports: Ports, actor: Actor, deal_id: str, key: str, value: object, signal: Signal | None, pin: bool
) -> None:
    async with working_on(ports, actor, deal_id) as (tx, scene):
        decision = writes.decide(scene, writes.Write(key, value, writer_of(actor), signal, pin=pin))
        await record(tx, scene, decision.changes)


async def set_pin(ports: Ports, actor: Actor, deal_id: str, key: str, pinned: bool) -> None:
    async with working_on(ports, actor, deal_id) as (tx, scene):
        await record(tx, scene, writes.set_pin(scene, key, pinned, writer_of(actor)))


async def sync_fields(ports: Ports, actor: Actor, deal_id: str, values: Sequence[tuple[str, object]]) -> None:
    async with working_on(ports, actor, deal_id, Role.INTEGRATION) as (tx, scene):
        access.require_role(actor, Role.INTEGRATION)
        await write_values(tx, scene, values, writer_of(actor, WriterKind.SYNC))


async def accept_proposal(ports: Ports, actor: Actor, id: str) -> Proposal:
    async with working_with(ports, actor, Proposal, id) as (tx, scene, proposal):
        await record(tx, scene, writes.accept(scene, proposal, writer_of(actor)))
    return proposal


async def reject_proposal(ports: Ports, actor: Actor, id: str) -> Proposal:
    async with working_with(ports, actor, Proposal, id) as (tx, scene, proposal):
        await record(tx, scene, [writes.close(proposal, ProposalStatus.REJECTED, writer_of(actor))])
    return proposal


async def write_values(
    tx: Transaction, scene: Scene, values: Sequence[tuple[str, object]], writer: Writer
) -> Scene:
    """All of them or, if one is refused, none."""
    given: set[str] = set()
    for index, (key, value) in enumerate(values):
        try:
            if key in given:
                raise Invalid(f"{key} is given twice.", "key")
            given.add(key)
            decision = writes.decide(scene, writes.Write(key, value, writer))
        except Refusal as refusal:
            refusal.field = ("values", str(index), *refusal.field)
            raise
        scene = await record(tx, scene, decision.changes)
    return scene
