"""Printing what commands report."""

from collections.abc import Iterable
from typing import Annotated

import typer

DryRun = Annotated[bool, typer.Option("--dry-run", help="Only report what would happen.")]
Limit = Annotated[int, typer.Option(min=1, max=10_000, help="How many to list.")]


def say(*columns: object) -> None:
    """Prints one line. Its text may come from anyone's mail, so no control character reaches the terminal."""
    line = "  ".join(str(column) for column in columns if column is not None)
    typer.echo("".join(character if character.isprintable() else " " for character in line).rstrip())


def section(title: str, items: Iterable[str]) -> None:
    """Prints a list under its title, unless it is empty."""
    if lines := list(items):
        say(f"{title}:")
        for line in lines:
            say("", line)


def end_dry_run(dry_run: bool) -> None:
    if dry_run:
        typer.echo("This was a dry run. Nothing was stored.", err=True)
