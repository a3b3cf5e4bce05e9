"""The command line. Commands import what they need when they run, so that --help is quick."""

import pkgutil
import sys
from importlib import import_module
from io import TextIOWrapper

import typer

from domain.common.errors import Refusal


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # on Windows, a pipe's own encoding lacks most characters
            stream.reconfigure(
                encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    cli = typer.Typer(
        help="AI agents that keep a sales team's deals current.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for module in pkgutil.iter_modules(__path__):
        if commands := getattr(import_module(f"{__name__}.{module.name}"), "commands", None):
            cli.add_typer(commands)
    try:
        cli(prog_name="dealwright")
    except Refusal as refusal:
        print(f"dealwright: {refusal.message}", file=sys.stderr)
        sys.exit(1)
