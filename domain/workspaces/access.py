"""Who may do what. What a caller may not see is reported as missing."""

from datetime import datetime

from domain.common.errors import Forbidden, Invalid, found
from domain.deals.deals import Deal
from domain.playbooks.playbooks import Playbook
from domain.workspaces.config import Config
from domain.workspaces.users import Actor, Role, Token, User
from domain.workspaces.workspaces import Workspace


def check_still_stands(actor: Actor, config: Config, token: Token | None, now: datetime) -> None:
    """Refuses a caller whose user, role or token has changed since they signed in.

    `token` is the actor's as it is stored now. An operator at the command line has none.
    """
    user = config.users.get(actor.user.id)
    if user is None or not user.active or (actor.token_id and not (token and token.is_valid(now))):
        raise Forbidden("This token is no longer valid.")
    if user.role is not actor.user.role:
        raise Forbidden(f"Your role has just changed to {user.role}. Send the request again.")


def is_admin(actor: Actor) -> bool:
    return actor.user.role is Role.ADMIN


def require_admin(actor: Actor) -> None:
    require_role(actor)


def require_role(actor: Actor, *roles: Role) -> None:
    """Refuses anyone who has none of the roles. An admin always passes."""
    if actor.user.role is not Role.ADMIN and actor.user.role not in roles:
        allowed = " or ".join((Role.ADMIN, *roles))
        raise Forbidden(f"This needs the role {allowed}, and yours is {actor.user.role}.")


def only_seller(actor: Actor, workspace: Workspace) -> str | None:
    """Returns the one seller whose deals the actor reads, or None if the actor reads every deal."""
    restricted = actor.user.role is Role.MEMBER and not workspace.members_read_all_deals
    return actor.user.id if restricted else None


def reads_deal(actor: Actor, workspace: Workspace, deal: Deal) -> bool:
    return only_seller(actor, workspace) in (None, deal.seller_id or "")


def only_user(actor: Actor) -> str | None:
    """Returns the one user whose runs, backtests and documents the actor reads, or None for everyone's."""
    return None if is_admin(actor) else actor.user.id


def only_seller_to_change(actor: Actor, workspace: Workspace) -> str | None:
    """Returns the one seller whose deals the actor may run agents on, or None for all that they read."""
    return actor.user.id if actor.user.role is Role.MEMBER else only_seller(actor, workspace)


def reads_spending(actor: Actor) -> bool:
    return is_admin(actor)


def reads_webhooks(actor: Actor) -> bool:
    return is_admin(actor)


def reads_user(actor: Actor, user_id: str) -> bool:
    """Says whether the actor may read a user's own runs and documents. Only that user and admins may."""
    return actor.user.role is Role.ADMIN or actor.user.id == user_id


def readable_deal(actor: Actor, workspace: Workspace, deal: Deal | None, *field: str) -> Deal:
    return found(deal if deal and reads_deal(actor, workspace, deal) else None, "deal", *field)


def works_on(actor: Actor, seller_id: str | None) -> bool:
    """Says whether the actor may change a deal of this seller."""
    return actor.user.role is Role.ADMIN or (actor.user.role is Role.MEMBER and seller_id == actor.user.id)


def workable_deal(actor: Actor, workspace: Workspace, deal: Deal | None, *roles: Role) -> Deal:
    """Returns the deal if the actor may change it: as an admin, as its seller, or in one of `roles`."""
    deal = readable_deal(actor, workspace, deal, "deal_id")
    require_role(actor, Role.MEMBER, *roles)
    if actor.user.role not in roles and not works_on(actor, deal.seller_id):
        raise Forbidden("Only its seller or an admin may change this deal.")
    return deal


def reads_playbook(actor: Actor, playbook: Playbook) -> bool:
    """Says whether the actor may read a playbook. Besides this, whoever reads a deal reads its playbook."""
    return playbook.record.user_id is None or reads_user(actor, playbook.record.user_id)


def usable_playbook(actor: Actor, config: Config, playbook_id: str) -> Playbook:
    playbook = config.playbooks.get(playbook_id)
    return found(
        playbook if playbook and reads_playbook(actor, playbook) else None, "playbook", "playbook_id"
    )


def editable_playbook(actor: Actor, config: Config, playbook_id: str) -> Playbook:
    playbook = usable_playbook(actor, config, playbook_id)
    require_editor(actor, personal=playbook.record.user_id is not None)
    return playbook


def require_editor(actor: Actor, *, personal: bool) -> None:
    """Refuses an actor who may not edit playbooks. Admins edit shared ones, and members personal ones too."""
    require_role(actor, *([Role.MEMBER] if personal else []))


def playbook_of_agent(actor: Actor, config: Config, agent_id: str, field: str = "agent_id") -> Playbook:
    homes = (p for p in config.playbooks.values() if agent_id in p.agents and reads_playbook(actor, p))
    return found(next(homes, None), "agent", field)


def active_user(config: Config, user_id: str) -> User:
    """Returns a user who may be given a credential, and refuses one who is deactivated."""
    user = found(config.users.get(user_id), "user", "user_id")
    if not user.active:
        raise Invalid(f"{user.name} is deactivated.", "user_id")
    return user


def checked_seller(actor: Actor, config: Config, seller_id: str | None) -> str | None:
    """Returns the id of a deal's seller, once the actor is found to be allowed to name them.

    The default is the actor, unless that is an integration, which sells nothing.
    """
    if seller_id is None:
        return None if actor.user.role is Role.INTEGRATION else actor.user.id
    seller = found(config.users.get(seller_id), "user", "seller_id")
    if actor.user.role is Role.MEMBER and seller.id != actor.user.id:
        raise Forbidden("Only an admin may give a deal to someone else.", "seller_id")
    if seller.role not in (Role.ADMIN, Role.MEMBER) or not seller.active:
        raise Invalid(f"{seller.name} cannot be a seller: that takes an active ADMIN or MEMBER.", "seller_id")
    return seller.id
