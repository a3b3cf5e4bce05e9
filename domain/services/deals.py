"""Creating deals."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain import access, contacts, text
from domain.changes import Change, ChangeKind
from domain.deals import Deal, DealState
from domain.errors import Conflict, Forbidden, Invalid, found
from domain.people import Actor, Person, Role
from domain.playbooks import Config
from domain.scene import Scene
from domain.services.fields import write_values
from domain.services.ports import Ports, Transaction
from domain.services.scenes import record, scene_of
from domain.writers import WriterKind, writer_of


@dataclass(frozen=True, slots=True)
class NewDeal:
    name: str
    playbook_id: str | None = None
    seller_id: str | None = None
    external_id: str | None = None
    contacts: Sequence[Person] = ()
    values: Sequence[tuple[str, object]] = ()


async def create_deal(ports: Ports, actor: Actor, new: NewDeal) -> Deal:
    access.require_role(actor, Role.MEMBER, Role.INTEGRATION)
    external_id = text.optional(new.external_id, "The external id", "external_id")
    # Locking the external id keeps two callers from both finding it free.
    async with ports.store.write(actor.workspace_id, external_id or ports.store.new_id("deal")) as tx:
        if external_id and await tx.find(Deal, external_id=external_id):
            raise Conflict(f"A deal with the external id {external_id!r} exists already.", "external_id")
        scene = await add_deal(ports, tx, actor, new)
        await write_values(tx, scene, new.values, writer_of(actor, WriterKind.IMPORT))
    return scene.state.deal


async def add_deal(
    ports: Ports, tx: Transaction, actor: Actor, new: NewDeal, *, unassigned: bool = False
) -> Scene:
    """The deal without its values."""
    workspace = tx.config.workspace
    deal = Deal(
        id=tx.new_id("deal"),
        name=text.required(new.name, "The deal's name", "name"),
        playbook_id=access.usable_playbook(
            actor, tx.config, new.playbook_id or workspace.default_playbook_id
        ).id,
        seller_id=None if unassigned else checked_seller(actor, tx.config, new.seller_id),
        created_at=tx.now,
        last_activity_at=tx.now,
        external_id=text.optional(new.external_id, "The external id", "external_id"),
        contacts=contacts.merged((), new.contacts, workspace),
    )
    created = Change(ChangeKind.DEAL_CREATED, f"Created {deal.name}", None, deal, deal.id, writer_of(actor))
    return await record(tx, scene_of(ports, tx, DealState(deal)), [created])


def checked_seller(actor: Actor, config: Config, seller_id: str | None) -> str | None:
    """By default the caller, unless that is an integration, which sells nothing."""
    if seller_id is None:
        return None if actor.user.role is Role.INTEGRATION else actor.user.id
    seller = found(config.users.get(seller_id), "user", "seller_id")
    if actor.user.role is Role.MEMBER and seller.id != actor.user.id:
        raise Forbidden("Only an admin may give a deal to someone else.", "seller_id")
    if seller.role not in (Role.ADMIN, Role.MEMBER) or not seller.active:
        raise Invalid(f"{seller.name} cannot be a seller: that takes an active ADMIN or MEMBER.", "seller_id")
    return seller.id
