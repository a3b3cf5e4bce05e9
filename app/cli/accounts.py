"""dealwright account"""

from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import DatabaseUrl, WorkspaceName, operator, run
from app.cli.lookups import account_named, edited
from app.cli.output import say
from domain.common.errors import Invalid

if TYPE_CHECKING:
    from app.wiring import Application
    from domain.people.accounts import Account

commands = typer.Typer()
group = typer.Typer(help="List accounts, and set their mail domains.", no_args_is_help=True)
commands.add_typer(group, name="account")


@group.command("list")
def list_accounts(workspace: WorkspaceName = None, database_url: DatabaseUrl = None) -> None:
    """List the accounts, with their domains."""

    async def work(app: "Application") -> None:
        async with app.store.read((await operator(app, workspace)).workspace_id) as reader:
            for account in sorted(await reader.accounts.find(), key=lambda one: one.name.casefold()):
                _show_account(account)

    run(work, database_url=database_url)


@group.command()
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


@group.command("update")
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
        from domain.services.people.accounts import save_account

        actor = await operator(app, workspace)
        old = await account_named(app, actor, account)
        changes = {"name": old.name if name is None else name, "domains": edited(old.domains, add, remove)}
        _show_account(await save_account(app.ports, actor, old.id, changes))

    run(work, database_url=database_url)


def _show_account(account: "Account") -> None:
    say(account.id, account.name, ", ".join(account.domains))
