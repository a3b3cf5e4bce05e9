"""Who may do what. What a caller may not see is reported as missing."""

from domain.deals import Deal
from domain.errors import Forbidden, found
from domain.people import Actor, Role, Workspace
from domain.playbooks import Config, Playbook


def require_role(actor: Actor, *roles: Role) -> None:
    """An admin may do everything."""
    if actor.user.role is not Role.ADMIN and actor.user.role not in roles:
        allowed = " or ".join((Role.ADMIN, *roles))
        raise Forbidden(f"This needs the role {allowed}, and yours is {actor.user.role}.")


def only_seller(actor: Actor, workspace: Workspace) -> str | None:
    """The one seller whose deals the actor reads, or None if the actor reads every deal."""
    restricted = actor.user.role is Role.MEMBER and not workspace.members_read_all_deals
    return actor.user.id if restricted else None


def reads_deal(actor: Actor, workspace: Workspace, deal: Deal) -> bool:
    return only_seller(actor, workspace) in (None, deal.seller_id or "")


def reads_user(actor: Actor, user_id: str) -> bool:
    """A user's own runs and documents are theirs and the admins' alone."""
    return actor.user.role is Role.ADMIN or actor.user.id == user_id


def readable_deal(actor: Actor, workspace: Workspace, deal: Deal | None, *field: str) -> Deal:
    return found(deal if deal and reads_deal(actor, workspace, deal) else None, "deal", *field)


def works_on(actor: Actor, seller_id: str | None) -> bool:
    """Whether the actor may change a deal of this seller."""
    return actor.user.role is Role.ADMIN or (actor.user.role is Role.MEMBER and seller_id == actor.user.id)


def workable_deal(actor: Actor, workspace: Workspace, deal: Deal | None, *roles: Role) -> Deal:
    """A deal that the actor may change: as an admin, as its seller, or in one of the further `roles`."""
    deal = readable_deal(actor, workspace, deal, "deal_id")
    require_role(actor, Role.MEMBER, *roles)
    if actor.user.role not in roles and not works_on(actor, deal.seller_id):
        raise Forbidden("Only its seller or an admin may change this deal.")
    return deal


def reads_playbook(actor: Actor, playbook: Playbook) -> bool:
    """Besides this, whoever reads a deal reads its playbook."""
    return playbook.record.user_id is None or reads_user(actor, playbook.record.user_id)


def usable_playbook(actor: Actor, config: Config, playbook_id: str) -> Playbook:
    playbook = config.playbooks.get(playbook_id)
    return found(
        playbook if playbook and reads_playbook(actor, playbook) else None, "playbook", "playbook_id"
    )


def editable_playbook(actor: Actor, config: Config, playbook_id: str) -> Playbook:
    playbook = usable_playbook(actor, config, playbook_id)
    require_role(actor, *([Role.MEMBER] if playbook.record.user_id else []))
    return playbook
