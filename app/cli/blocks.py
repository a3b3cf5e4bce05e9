"""dealwright block"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import DatabaseUrl, WorkspaceName, run
from app.cli.lookups import acting_as, edited
from app.cli.output import say

if TYPE_CHECKING:
    from app.wiring import Application

commands = typer.Typer()
group = typer.Typer(help="Keep addresses' and domains' mail from being stored.", no_args_is_help=True)
commands.add_typer(group, name="block")

Entries = Annotated[list[str], typer.Argument(metavar="ENTRY...", help="Addresses or domains.")]
Owner = Annotated[
    str | None, typer.Option("--as", metavar="EMAIL", help="This user's own list, not the workspace's.")
]


@group.command("list")
def list_blocked(
    owner: Owner = None, workspace: WorkspaceName = None, database_url: DatabaseUrl = None
) -> None:
    """Print a block list."""
    _with_block_list(None, owner, workspace, database_url)


@group.command("add")
def block(
    entries: Entries, owner: Owner = None, workspace: WorkspaceName = None, database_url: DatabaseUrl = None
) -> None:
    """Block addresses or domains. Their waiting events are deleted, and those on deals stay."""
    _with_block_list(lambda old: edited(old, entries, None), owner, workspace, database_url)


@group.command("remove")
def unblock(
    entries: Entries, owner: Owner = None, workspace: WorkspaceName = None, database_url: DatabaseUrl = None
) -> None:
    """Take addresses or domains off a block list."""
    _with_block_list(lambda old: edited(old, None, entries), owner, workspace, database_url)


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
