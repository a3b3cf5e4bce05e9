"""Finding what an argument names: a user, a deal, an account, a person, or an entry of a list."""

from collections.abc import Sequence
from enum import Enum
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from app.cli.common import operator
from domain.common.errors import Invalid, NotFound

if TYPE_CHECKING:
    from app.wiring import Application
    from domain.deals.deals import Deal
    from domain.people.accounts import Account
    from domain.people.people import Person
    from domain.workspaces.config import Config
    from domain.workspaces.users import Actor, User

E = TypeVar("E", bound=Enum)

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


async def deal_of(app: "Application", actor: "Actor", wanted: str) -> "Deal":
    """Finds a deal that the actor may read by its id, its external id, a merged deal's id, or its name."""
    from domain.services.deals.lookups import deal_called

    async with app.store.read(actor.workspace_id) as reader:
        return await deal_called(reader, actor, wanted)


async def deal_id_of(app: "Application", actor: "Actor", wanted: str) -> str:
    return (await deal_of(app, actor, wanted)).id


async def account_named(app: "Application", actor: "Actor", wanted: str) -> "Account":
    """Finds an account by its id or name."""
    from domain.deals.ordering import name_order

    async with app.store.read(actor.workspace_id) as reader:
        finder = reader.accounts
        matches = await finder.find(id=wanted) or await finder.find(name_key=name_order(wanted))
    if len(matches) != 1:
        how_many = "Several accounts have" if matches else "No account has"
        raise Invalid(f"{how_many} the name {wanted!r}. See `dealwright account list` for the ids.")
    return matches[0]


def person_called(who: str) -> "Person":
    """Reads an argument that is an address or a name."""
    from domain.people.people import Person

    return Person(email=who.strip().lower()) if "@" in who else Person(who)


def member_of(choices: type[E], given: str, what: str) -> E:
    """Reads an argument that names one of an enum's members, in any case."""
    if given.upper() not in choices.__members__:
        raise Invalid(f"{what} is one of {', '.join(choices.__members__).lower()}.")
    return choices[given.upper()]


def edited(old: Sequence[str], add: list[str] | None, remove: list[str] | None) -> list[str]:
    """Returns a list of addresses or domains with some added and some removed."""
    gone = [entry.strip().lower().lstrip("@") for entry in remove or ()]
    if missing := [entry for entry in gone if entry not in old]:
        raise NotFound(f"{missing[0]!r} is not on the list: {', '.join(old) or 'it is empty'}.")
    return [*(entry for entry in old if entry not in gone), *(add or ())]
