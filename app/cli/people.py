"""dealwright account, dealwright user and dealwright block"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.cli.common import DatabaseUrl, WorkspaceName, operator, run
from app.cli.lookups import acting_as, user_named
from app.cli.output import say
from domain.common.errors import Invalid, NotFound

if TYPE_CHECKING:
    from app.wiring import Application
    from domain.people.accounts import Account
    from domain.workspaces.config import Config
    from domain.workspaces.users import User

commands = typer.Typer()
accounts = typer.Typer(help="List accounts, and set their mail domains.", no_args_is_help=True)
users = typer.Typer(help="List users, and set their further addresses and managers.", no_args_is_help=True)
blocks = typer.Typer(help="Keep addresses' and domains' mail from being stored.", no_args_is_help=True)
commands.add_typer(accounts, name="account")
commands.add_typer(users, name="user")
commands.add_typer(blocks, name="block")

Entries = Annotated[list[str], typer.Argument(metavar="ENTRY...", help="Addresses or domains.")]
Owner = Annotated[
    str | None, typer.Option("--as", metavar="EMAIL", help="This user's own list, not the workspace's.")
]


@accounts.command("list")
def list_accounts(workspace: WorkspaceName = None, database_url: DatabaseUrl = None) -> None:
    """List the accounts, with their domains."""

    async def work(app: "Application") -> None:
        async with app.store.read((await operator(app, workspace)).workspace_id) as reader:
            for account in sorted(await reader.accounts.find(), key=lambda one: one.name.casefold()):
                _show_account(account)

    run(work, database_url=database_url)


@accounts.command()
def create(
    name: Annotated[str, typer.Argument(help="The company's name.")],
    domains: Annotated[list[str] | None, typer.Option("--domain", help="One of its mail domains.")] = None,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Create an account. Deals whose buyers are at its domains take it."""

    async def work(app: "Application") -> None:
        from domain.services.people.accounts import save_account

        changes = {"name": name, "domains": domains or []}
        _show_account(await save_account(app.ports, await operator(app, workspace), None, changes))

    run(work, database_url=database_url)


@accounts.command("update")
def update_account(
    account: Annotated[str, typer.Argument(help="Its id or name.")],
    name: Annotated[str | None, typer.Option(help="Its new name.")] = None,
    add: Annotated[list[str] | None, typer.Option("--add-domain", metavar="DOMAIN")] = None,
    remove: Annotated[list[str] | None, typer.Option("--remove-domain", metavar="DOMAIN")] = None,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Change an account's name or domains, on all of its deals."""
    if name is None and not add and not remove:
        raise Invalid("Give --name, --add-domain or --remove-domain.")

    async def work(app: "Application") -> None:
        from domain.deals.ordering import name_order
        from domain.services.people.accounts import save_account

        actor = await operator(app, workspace)
        async with app.store.read(actor.workspace_id) as reader:
            finder = reader.accounts
            matches = await finder.find(id=account) or await finder.find(name_key=name_order(account))
        if len(matches) != 1:
            how_many = "Several accounts have" if matches else "No account has"
            raise Invalid(f"{how_many} the name {account!r}. See `dealwright account list` for the ids.")
        [old] = matches
        changes = {"name": old.name if name is None else name, "domains": _edited(old.domains, add, remove)}
        _show_account(await save_account(app.ports, actor, old.id, changes))

    run(work, database_url=database_url)


@users.command("list")
def list_users(workspace: WorkspaceName = None, database_url: DatabaseUrl = None) -> None:
    """List the users, with their roles, further addresses and managers."""

    async def work(app: "Application") -> None:
        config = await app.store.config((await operator(app, workspace)).workspace_id)
        for user in sorted(config.users.values(), key=lambda one: one.email):
            _show_user(config, user)

    run(work, database_url=database_url)


@users.command("update")
def update_user(
    email: Annotated[str, typer.Argument(help="Any of the user's addresses.")],
    add: Annotated[list[str] | None, typer.Option("--add-address", metavar="EMAIL")] = None,
    remove: Annotated[list[str] | None, typer.Option("--remove-address", metavar="EMAIL")] = None,
    manager: Annotated[str | None, typer.Option(metavar="EMAIL", help="Whom they report to.")] = None,
    no_manager: Annotated[bool, typer.Option("--no-manager", help="They report to nobody.")] = False,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Change a user's further addresses or their manager. A worker then goes over their earlier mail."""
    if manager and no_manager:
        raise Invalid("--manager does not go with --no-manager.")
    if not (add or remove or manager or no_manager):
        raise Invalid("Give --add-address, --remove-address, --manager or --no-manager.")

    async def work(app: "Application") -> None:
        from domain.services.workspaces import workspaces

        actor = await operator(app, workspace)
        config = await app.store.config(actor.workspace_id)
        user = user_named(config, email)
        changes: dict[str, Any] = {"addresses": _edited(user.addresses, add, remove)}
        if manager or no_manager:
            changes["manager_id"] = user_named(config, manager).id if manager else None
        _show_user(config, await workspaces.update_user(app.ports, actor, user.id, changes))

    run(work, database_url=database_url)


@blocks.command("list")
def list_blocked(
    owner: Owner = None, workspace: WorkspaceName = None, database_url: DatabaseUrl = None
) -> None:
    """Print a block list."""
    _with_block_list(None, owner, workspace, database_url)


@blocks.command("add")
def block(
    entries: Entries, owner: Owner = None, workspace: WorkspaceName = None, database_url: DatabaseUrl = None
) -> None:
    """Block addresses or domains. Their waiting events are deleted, and those on deals stay."""
    _with_block_list(lambda old: _edited(old, entries, None), owner, workspace, database_url)


@blocks.command("remove")
def unblock(
    entries: Entries, owner: Owner = None, workspace: WorkspaceName = None, database_url: DatabaseUrl = None
) -> None:
    """Take addresses or domains off a block list."""
    _with_block_list(lambda old: _edited(old, None, entries), owner, workspace, database_url)


def _with_block_list(
    edit: Callable[[Sequence[str]], list[str]] | None,
    owner: str | None,
    workspace: str | None,
    database_url: str | None,
) -> None:
    """Edits the workspace's block list or a user's, if there is an edit, and prints it."""

    async def work(app: "Application") -> None:
        from domain.services.workspaces import workspaces

        actor = await acting_as(app, workspace, owner)

        async def blocked() -> Sequence[str]:
            config = await app.store.config(actor.workspace_id)
            return config.users[actor.user.id].blocked if actor.by_name else config.workspace.blocked

        if edit and actor.by_name:
            await workspaces.update_user(app.ports, actor, actor.user.id, {"blocked": edit(await blocked())})
        elif edit:
            await workspaces.update_workspace(app.ports, actor, {"blocked": edit(await blocked())})
        for entry in await blocked():
            say(entry)

    run(work, database_url=database_url)


def _edited(old: Sequence[str], add: list[str] | None, remove: list[str] | None) -> list[str]:
    """Returns a list of addresses or domains with some added and some removed."""
    gone = [entry.strip().lower().lstrip("@") for entry in remove or ()]
    if missing := [entry for entry in gone if entry not in old]:
        raise NotFound(f"{missing[0]!r} is not on the list: {', '.join(old) or 'it is empty'}.")
    return [*(entry for entry in old if entry not in gone), *(add or ())]


def _show_account(account: "Account") -> None:
    say(account.id, account.name, ", ".join(account.domains))


def _show_user(config: "Config", user: "User") -> None:
    say(
        user.email,
        user.name,
        user.role if user.active else f"{user.role} (deactivated)",
        f"also {', '.join(user.addresses)}" if user.addresses else None,
        f"reports to {config.users[user.manager_id].email}" if user.manager_id else None,
    )
