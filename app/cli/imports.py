"""Defines the command `dealwright import`."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import DatabaseUrl, WorkspaceName, playbook_named, run
from app.cli.lookups import AsUser, acting_as, deal_id_of
from domain.common.errors import Invalid, NotFound
from domain.imports.deal_rows import DateOrder, DealOptions, DecimalMark

if TYPE_CHECKING:
    from app.wiring import Application
    from domain.services.imports.imports import ImportOptions
    from domain.workspaces.config import Config
    from domain.workspaces.users import Actor

commands = typer.Typer()


@commands.command("import")
def import_(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files, folders, Maildirs or .zip files.")
    ],
    deal: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Put every event on this deal: its id, external id or name."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only report what would happen.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    at: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="The date of what has none: 2027-01-31 or 2027-01-31T09:00."),
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Keep importing what arrives in a folder.")] = False,
    columns: Annotated[
        list[str] | None, typer.Option("--map", metavar="HEADER=KEY", help="CSV: what a column fills.")
    ] = None,
    stages: Annotated[
        list[str] | None, typer.Option("--stage", metavar="THEIRS=OURS", help="CSV: what a stage means.")
    ] = None,
    sellers: Annotated[
        list[str] | None,
        typer.Option("--seller", metavar="THEIRS=OURS", help="CSV: which user an owner's id or name means."),
    ] = None,
    add_stages: Annotated[bool, typer.Option("--add-stages", help="CSV: add unknown stages.")] = False,
    date_order: Annotated[
        DateOrder | None, typer.Option(case_sensitive=False, help="CSV: for dates that read two ways.")
    ] = None,
    decimal_mark: Annotated[
        DecimalMark | None, typer.Option(case_sensitive=False, help="CSV: for numbers that read two ways.")
    ] = None,
    playbook: Annotated[str | None, typer.Option(help="CSV: the playbook of new deals.")] = None,
    restore: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="CSV: bring back the deleted deal of this id or name."),
    ] = None,
    as_user: AsUser = None,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Import deals (CSV or .xlsx), mail, calls, notes and calendars. Importing again changes nothing."""
    if watch and (len(paths) != 1 or not paths[0].is_dir()):
        raise Invalid("--watch takes one folder.")
    if watch and (dry_run or at):
        raise Invalid("--watch does not go with --dry-run or --at.")

    async def work(app: "Application") -> None:
        from app.cli import import_progress
        from domain.services.imports.imports import ImportOptions

        actor = await acting_as(app, workspace, as_user)
        async with app.store.read(actor.workspace_id) as reader:
            deals = DealOptions(
                columns=_pairs(columns, "--map"),
                date_order=date_order,
                decimal_mark=decimal_mark,
                stages=_pairs(stages, "--stage"),
                sellers=_pairs(sellers, "--seller"),
                add_stages=add_stages,
                playbook_id=playbook and playbook_named(reader.config, playbook).id,
                restore=restore or (),
            )
            options = ImportOptions(None, dry_run, _moment(at, reader.config) if at else None, deals)
            if deal is not None:
                options = await _for_deal(app, actor, options, deal, () if watch else paths)
        if watch:
            await import_progress.follow(app, actor, paths[0], options, as_json)
        elif not await import_progress.import_once(app, actor, paths, options, as_json):
            raise typer.Exit(1)

    run(work, database_url=database_url)


def _pairs(given: list[str] | None, option: str) -> dict[str, str]:
    pairs = [text.rpartition("=") for text in given or ()]
    for theirs, _, ours in pairs:
        if not theirs.strip():
            raise Invalid(f"{option} takes the file's name and ours, as in 'THEIRS=OURS', not {ours!r}.")
    return {theirs.strip(): ours.strip() for theirs, _, ours in pairs}


def _moment(text: str, config: "Config") -> datetime:
    from zoneinfo import ZoneInfo

    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        raise Invalid(f"--at takes a date such as 2027-01-31 or 2027-01-31T09:00, not {text!r}.") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(config.workspace.timezone))


async def _for_deal(
    app: "Application", actor: "Actor", options: "ImportOptions", wanted: str, paths: Sequence[Path]
) -> "ImportOptions":
    """Adds the deal to the options. If a table among the paths may make it, it is looked up after that."""
    from domain.imports.imports import holds_deals, is_archive

    if wanted and any(holds_deals(path.name) for path in paths):
        return replace(options, deal_called=wanted)
    try:
        return replace(options, deal_id=await deal_id_of(app, actor, wanted))
    except NotFound:
        if wanted and any(path.is_dir() or is_archive(path.name) for path in paths):
            return replace(options, deal_called=wanted)
        raise
