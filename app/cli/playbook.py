"""dealwright playbook"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import DatabaseUrl, WorkspaceName, operator, playbook_named, run
from domain.common.errors import DomainError, Invalid

if TYPE_CHECKING:
    from collections.abc import Callable

    from app.wiring import Application
    from domain.playbooks.playbooks import Playbook
    from domain.workspaces.users import Actor

commands = typer.Typer()
_EMPTY = "PLAYBOOK.md is empty, so no trigger starts any agent."

group = typer.Typer(help="Keep a playbook as files, and upgrade it.", no_args_is_help=True)
commands.add_typer(group, name="playbook")

Folder = Annotated[Path, typer.Argument(help="The playbook's folder.")]
PlaybookName = Annotated[
    str | None,
    typer.Option(help="A playbook's name or id. By default the folder's own, or the workspace's default."),
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would change, and store nothing.")]


@group.command()
def pull(
    folder: Folder,
    playbook: PlaybookName = None,
    force: Annotated[bool, typer.Option("--force", help="Drop local edits to the playbook's files.")] = False,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Bring a folder up to date with a playbook."""

    async def work(app: "Application") -> None:
        from app.playbooks import sync as playbook_sync

        actor, chosen = await _chosen(app, folder, workspace, playbook)
        lines = playbook_sync.pull(folder, actor.workspace_id, chosen, force)
        typer.echo("\n".join(lines) or f"{folder} is up to date.")

    run(work, database_url=database_url)


@group.command()
def check(
    folder: Folder,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
) -> None:
    """Check a folder by the rules of a save. Needs no database."""
    from app.playbooks.files import read_bundle
    from app.settings import load_settings
    from domain.playbooks.bundles import checked_alone

    settings = load_settings()
    playbook = checked_alone(read_bundle(folder, settings.limits.document_bytes), settings.limits)
    typer.echo(
        f"Fields: {len(playbook.fields)}. Agents: {len(playbook.agents)}. "
        f"Triggers: {len(playbook.script.triggers)}."
    )
    if _warn(playbook, settings.models.is_known) and strict:
        raise typer.Exit(1)


@group.command()
def push(
    folder: Folder,
    playbook: PlaybookName = None,
    new: Annotated[str | None, typer.Option(help="Make a new shared playbook of this name.")] = None,
    replace: Annotated[
        list[str] | None, typer.Option(metavar="KEY:OLD=NEW", help="What a removed option becomes on deals.")
    ] = None,
    force: Annotated[
        bool,
        typer.Option("--force", help="Overwrite newer edits on the server, or push an empty PLAYBOOK.md."),
    ] = False,
    dry_run: DryRun = False,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Make a playbook match a folder, wholly or not at all, and show the difference."""
    if new and (playbook or replace or dry_run):
        raise Invalid("--new goes with none of --playbook, --replace and --dry-run.")

    async def work(app: "Application") -> None:
        from app.playbooks.files import read_bundle
        from app.playbooks.sync import check_unchanged, difference, read_mark, write_mark
        from domain.playbooks.documents import PLAYBOOK_PATH
        from domain.services.playbooks import bundles

        bundle, last_sync = read_bundle(folder, app.ports.limits.document_bytes), read_mark(folder)

        is_empty = not bundle.documents[PLAYBOOK_PATH].strip("\ufeff \t\r\n")

        def check_base(stored: "Playbook") -> None:
            if force:
                return
            check_unchanged(last_sync, bundle, stored)
            if is_empty and stored.script.triggers:
                raise Invalid(
                    f"{_EMPTY} Pushing it would remove every trigger. Use --force if that is meant."
                )

        if new:
            actor = await operator(app, workspace)
            before, after = None, await bundles.create_playbook(app.ports, actor, new, bundle)
        else:
            actor, chosen = await _chosen(app, folder, workspace, playbook)
            before, after = await bundles.push(
                app.ports, actor, chosen.id, bundle, check_base, _replacements(replace or []), dry_run
            )
        lines = list(difference(before, after))
        ending = "Nothing was stored." if dry_run else f"Pushed to {after.record.name}."
        typer.echo("\n".join([*lines, ending]) if lines else f"{after.record.name} is up to date.")
        if is_empty:
            typer.echo(f"warning: {_EMPTY}", err=True)
        _warn(after, app.ports.models.is_known)
        if not dry_run:
            write_mark(folder, actor.workspace_id, after)

    run(work, database_url=database_url)


@group.command()
def upgrade(
    everywhere: Annotated[bool, typer.Option("--all", help="In every workspace.")] = False,
    dry_run: DryRun = False,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Bring playbooks up to date with their templates. It undoes nobody's edit or removal."""
    if everywhere and workspace:
        raise Invalid("Give either --all or --workspace.")

    async def work(app: "Application") -> bool:
        names: list[str | None] = [*await app.store.workspace_ids()] if everywhere else [workspace]
        return all([await _upgrade(app, await operator(app, name), dry_run) for name in names])

    if not run(work, database_url=database_url):
        raise typer.Exit(1)


async def _upgrade(app: "Application", actor: "Actor", dry_run: bool) -> bool:
    """Upgrades each of a workspace's playbooks, going on after a failure, and tells whether all succeeded."""
    from domain.services.playbooks import bundles

    config, succeeded = await app.store.config(actor.workspace_id), True
    for record in (playbook.record for playbook in config.playbooks.values() if playbook.record.template):
        name = f"{config.workspace.name}, {record.name}"
        try:
            done = await bundles.upgrade(app.ports, actor, record.id, dry_run)
        except DomainError as error:
            typer.echo(f"{name}: not upgraded. {error.message}", err=True)
            succeeded = False
            continue
        lines = [f"{'would add' if dry_run else 'added'} {item}" for item in done.gained]
        lines += [f"{'would update' if dry_run else 'updated'} {item}" for item in done.updated]
        lines += [f"kept {item} as you have it, though the template's has changed" for item in done.kept]
        lines += [f"left out {item}" for item in done.waiting]
        typer.echo("\n".join(f"{name}: {line}" for line in lines or ["up to date"]))
        if done.gained and not dry_run:
            ask_to_fill((await app.store.config(actor.workspace_id)).playbooks[record.id])
    return succeeded


async def _chosen(
    app: "Application", folder: Path, workspace: str | None, name: str | None
) -> tuple["Actor", "Playbook"]:
    """Finds the admin and the playbook to work with: as named, else the folder's own, else the default."""
    from app.playbooks.sync import read_mark

    last_sync = read_mark(folder)
    if workspace is None and last_sync and last_sync.workspace_id in await app.store.workspace_ids():
        workspace = last_sync.workspace_id
    actor = await operator(app, workspace)
    config = await app.store.config(actor.workspace_id)
    usual = last_sync.playbook_id if last_sync else config.workspace.default_playbook_id
    return actor, playbook_named(config, name or usual)


def _replacements(given: list[str]) -> dict[str, dict[str, str]]:
    by_key: dict[str, dict[str, str]] = {}
    for item in given:
        key, _, options = item.partition(":")
        old, _, new = options.partition("=")
        if not (key and old and new):
            raise Invalid(f"--replace takes KEY:OLD=NEW, such as stage:demo=discovery, not {item!r}.")
        by_key.setdefault(key, {})[old] = new
    return by_key


def ask_to_fill(playbook: "Playbook") -> None:
    """Asks for the documents that every agent should get, and that nobody has filled in."""
    for document in playbook.context_documents():
        if document.is_unfilled:
            typer.echo(
                f"Next, fill in {document.path}: the agents work without it until you do. Edit it under Playbook "
                "in the console, or with `dealwright playbook pull FOLDER` and `push`.",
                err=True,
            )


def _warn(playbook: "Playbook", knows_model: "Callable[[str], bool]") -> bool:
    """Prints the playbook's warnings, and tells whether there were any."""
    from domain.playbooks.problems import problems_of

    problems = problems_of(playbook, knows_model)
    for problem in problems:
        typer.echo(f"warning: {problem.message}", err=True)
    return bool(problems)
