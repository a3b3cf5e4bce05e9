"""Finding what an argument names: a user, a deal, or an entry of a list."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import operator
from domain.common.errors import NotFound

if TYPE_CHECKING:
    from app.wiring import Application
    from domain.workspaces.config import Config
    from domain.workspaces.users import Actor, User

AsUser = Annotated[
    str | None, typer.Option("--as", metavar="EMAIL", help="Act as this user, with only their rights.")
]
DEAL_HELP = "Its id, external id or name."


async def acting_as(app: "Application", workspace: str | None, email: str | None) -> "Actor":
    """Returns the user whom --as names, or else the operator."""
    from domain.workspaces import access
    from domain.workspaces.users import Actor

    admin = await operator(app, workspace)
    if email is None:
        return admin
    config = await app.store.config(admin.workspace_id)
    return Actor(admin.workspace_id, access.active_user(config, user_named(config, email).id), by_name=True)


def user_named(config: "Config", email: str) -> "User":
    """Finds a user by any of their addresses."""
    if user := config.users_by_address.get(email.strip().lower()):
        return user
    raise NotFound(f"No user has the address {email!r}. See `dealwright user list`.")


async def deal_id_of(app: "Application", actor: "Actor", wanted: str) -> str:
    """Finds a deal that the actor may read by its id, its external id, a merged deal's id, or its name."""
    from domain.services.deals.lookups import deal_called

    async with app.store.read(actor.workspace_id) as reader:
        return (await deal_called(reader, actor, wanted)).id


def edited(old: Sequence[str], add: list[str] | None, remove: list[str] | None) -> list[str]:
    """Returns a list of addresses or domains with some added and some removed."""
    gone = [entry.strip().lower().lstrip("@") for entry in remove or ()]
    if missing := [entry for entry in gone if entry not in old]:
        raise NotFound(f"{missing[0]!r} is not on the list: {', '.join(old) or 'it is empty'}.")
    return [*(entry for entry in old if entry not in gone), *(add or ())]
