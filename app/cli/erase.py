"""dealwright erase"""

from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import DatabaseUrl, WorkspaceName, operator, run

if TYPE_CHECKING:
    from app.wiring import Application
    from domain.services.erasure.erasing import ErasureReport

commands = typer.Typer()


@commands.command()
def erase(
    person: Annotated[
        str, typer.Argument(help="One of their addresses, or their id from `dealwright contact list`.")
    ],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count, and change nothing.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not count and ask first.")] = False,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Remove a person from the whole workspace for good, and block their addresses."""
    is_an_id = person.startswith("person_") and "@" not in person
    email, person_id = (None, person) if is_an_id else (person, None)

    def erased(*, only_count: bool) -> "ErasureReport":
        async def work(app: "Application") -> "ErasureReport":
            from domain.services.erasure.erasing import erase_person

            return await erase_person(app.ports, await operator(app, workspace), email, person_id, only_count)

        return run(work, database_url=database_url)

    if dry_run or not yes:
        _show("Would erase", erased(only_count=True))
        if dry_run:
            return
        typer.confirm("This cannot be undone. Erase them?", abort=True)
    _show("Erased", erased(only_count=False))


def _show(verb: str, report: "ErasureReport") -> None:
    typer.echo(f"{verb} {', '.join(report.addresses) or 'a person with no address'}.")
    typer.echo(f"Deals: {report.deals:,}")
    typer.echo(f"Waiting events: {report.waiting_events:,}")
    typer.echo(f"Their passages: {report.passages:,}")
    if report.namesakes:
        typer.echo(f"These have the same name, and stay: {', '.join(report.namesakes)}")
