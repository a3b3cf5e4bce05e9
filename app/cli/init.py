"""dealwright init"""

from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import DatabaseUrl, run
from app.cli.playbook import ask_to_fill

if TYPE_CHECKING:
    from app.wiring import Application

commands = typer.Typer()


@commands.command()
def init(
    workspace: Annotated[str, typer.Option(help="The team's or company's name.")],
    email: Annotated[str, typer.Option(help="The admin's address. Its domain marks the seller's side.")],
    name: Annotated[str | None, typer.Option(help="The admin's name, as it appears in calls.")] = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Make a workspace with the default playbook, and print its admin's token."""

    async def work(app: "Application") -> None:
        from domain.services.workspaces.workspaces import create_workspace

        admin, token = await create_workspace(app.ports, workspace, email, name)
        typer.echo(
            f"Made the workspace {workspace} in {app.store.database.url}. The token is shown once:", err=True
        )
        typer.echo(token)
        config = await app.store.config(admin.workspace_id)
        ask_to_fill(config.playbooks[config.workspace.default_playbook_id])

    run(work, database_url=database_url)
