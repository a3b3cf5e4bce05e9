"""dealwright user"""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.cli.common import DatabaseUrl, WorkspaceName, operator, run
from app.cli.lookups import edited, user_named
from app.cli.output import say
from domain.common.errors import Invalid

if TYPE_CHECKING:
    from app.wiring import Application
    from domain.workspaces.config import Config
    from domain.workspaces.users import User

commands = typer.Typer()
group = typer.Typer(help="List users, and set their further addresses and managers.", no_args_is_help=True)
commands.add_typer(group, name="user")


@group.command("list")
def list_users(workspace: WorkspaceName = None, database_url: DatabaseUrl = None) -> None:
    """List the users, with their roles, further addresses and managers."""

    async def work(app: "Application") -> None:
        config = await app.store.config((await operator(app, workspace)).workspace_id)
        for user in sorted(config.users.values(), key=lambda one: one.email):
            _show_user(config, user)

    run(work, database_url=database_url)


@group.command("update")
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
        changes: dict[str, Any] = {"addresses": edited(user.addresses, add, remove)}
        if manager or no_manager:
            changes["manager_id"] = user_named(config, manager).id if manager else None
        _show_user(config, await workspaces.update_user(app.ports, actor, user.id, changes))

    run(work, database_url=database_url)


def _show_user(config: "Config", user: "User") -> None:
    say(
        user.email,
        user.name,
        user.role if user.active else f"{user.role} (deactivated)",
        f"also {', '.join(user.addresses)}" if user.addresses else None,
        f"reports to {config.users[user.manager_id].email}" if user.manager_id else None,
    )
