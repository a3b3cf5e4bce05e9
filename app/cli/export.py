"""dealwright export"""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from app.cli.common import DatabaseUrl, WorkspaceName, operator, run
from domain.common.errors import Invalid

if TYPE_CHECKING:
    from app.wiring import Application

commands = typer.Typer()


class Format(StrEnum):
    CSV = "csv"
    JSONL = "jsonl"


@commands.command()
def export(
    file: Annotated[
        Path | None, typer.Argument(help="FILE.csv or FILE.jsonl. By default, standard output.")
    ] = None,
    format: Annotated[Format | None, typer.Option(help="By default, the file's extension, or csv.")] = None,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Write the deals as CSV, or the whole workspace as JSON Lines."""
    chosen = format or (file.suffix.lower().lstrip(".") if file else Format.CSV)
    if chosen not in list(Format):
        raise Invalid("Name a file that ends in .csv or .jsonl, or give --format.")

    async def work(app: "Application") -> None:
        from app.formats.exports import write_deals, write_workspace

        actor = await operator(app, workspace)
        write, what = (write_deals, "deals") if chosen == Format.CSV else (write_workspace, "records")
        with _opened(file) as out:
            count = await write(app.store, actor.workspace_id, out)
        typer.echo(f"Exported {what}: {count:,}", err=True)

    run(work, database_url=database_url)


@contextmanager
def _opened(file: Path | None) -> Iterator[TextIO]:
    """Opens standard output or the file to write.

    A file is readable by its owner alone, and replaces an earlier export only once it is whole.
    """
    if file is None:
        with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as out:
            yield out
        return
    try:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".export-") as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            with draft.open("w", encoding="utf-8", newline="") as out:
                yield out
            draft.replace(file)
    except OSError as error:
        raise Invalid(f"{file} cannot be written: {error.strerror}.") from None
