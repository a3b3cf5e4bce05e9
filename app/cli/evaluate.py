"""dealwright eval"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import DatabaseUrl, WorkspaceName, operator, run
from domain.common.errors import Invalid
from domain.workspaces.writers import EngineName

if TYPE_CHECKING:
    from app.agents.evaluation import EvaluationReport
    from app.wiring import Application
    from domain.evaluation.scoring import Tally

commands = typer.Typer()


@commands.command("eval")
def evaluate(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder of labelled deals.")],
    engine: Annotated[EngineName | None, typer.Option(help="By default, the setting's.")] = None,
    playbook: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A playbook's folder, in place of the default one.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    export: Annotated[
        bool, typer.Option("--export", help="Write a workspace's corrections to DIR as labelled deals.")
    ] = False,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Score an engine and a playbook on labelled deals."""
    if export:
        run(lambda app: _export(app, workspace, folder), database_url=database_url)
        return
    import asyncio

    report = asyncio.run(_report(folder, engine, playbook))
    typer.echo(_json(report) if as_json else _table(report))


async def _report(
    folder: Path, engine_name: EngineName | None, playbook_folder: Path | None
) -> "EvaluationReport":
    from app.agents import evaluation
    from app.engines.protocol import EngineError
    from app.engines.registry import make_engine
    from app.formats.labelled_deals import read_deals
    from app.playbooks.files import read_bundle, template
    from app.settings import load_settings
    from domain.services.workspaces.workspaces import DEFAULT_TEMPLATE

    settings = load_settings(engine=engine_name)
    playbook = evaluation.playbook_of(
        read_bundle(playbook_folder) if playbook_folder else template(DEFAULT_TEMPLATE)
    )
    deals = read_deals(folder, playbook.fields)
    engine = make_engine(settings)
    try:
        return await evaluation.evaluate(engine, playbook, deals, settings.limits)
    except EngineError as error:
        raise Invalid(f"Nothing was scored. {error}") from None
    finally:
        await engine.close()


async def _export(app: "Application", workspace: str | None, folder: Path) -> None:
    from app.formats.labelled_deals import write_deal
    from domain.services.evaluation.corrections import corrections

    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Invalid(f"{folder} is not an empty folder. Give a new one, so that no label is overwritten.")
    count = 0
    async for deal in corrections(app.ports, await operator(app, workspace)):
        count += 1
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds customers' mail
        write_deal(deal, folder / f"{count:04}.yaml")
    typer.echo(
        f"Labelled deals written to {folder}: {count}." if count else "Nobody has corrected an agent yet."
    )


def _json(report: "EvaluationReport") -> str:
    def measures(tally: "Tally") -> dict[str, object]:
        return {
            name: {"count": count, "of": of, "rate": round(count / of, 4) if of else None}
            for name, (count, of) in tally.rates().items()
        }

    fields = {key: measures(tally) for key, tally in report.fields.items()}
    usage = {"model_calls": report.usage.model_calls, "cost_usd": report.usage.cost_usd}
    return json.dumps(
        {"deals": report.deals, "overall": measures(report.overall), "fields": fields, **usage}, indent=2
    )


def _table(report: "EvaluationReport") -> str:
    rows = [["field", *(name.replace("_", " ") for name in report.overall.rates())]]
    for key, tally in [*report.fields.items(), ("overall", report.overall)]:
        rows.append(
            [key, *(f"{count}/{of} {count / of:4.0%}" if of else "-" for count, of in tally.rates().values())]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]
    usage = report.usage
    cost = f" Cost: {usage.cost_usd:.2f} USD." if usage.cost_usd else ""
    return "\n".join([*lines, "", f"Deals: {report.deals}. Model calls: {usage.model_calls}.{cost}"])
