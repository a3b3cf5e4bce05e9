"""dealwright backtest"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import DatabaseUrl, WorkspaceName, operator, run
from domain.common.errors import Conflict, Invalid

if TYPE_CHECKING:
    from app.wiring import Application
    from domain.backtests.backtests import Backtest
    from domain.workspaces.config import Config
    from domain.workspaces.users import Actor

commands = typer.Typer()

_PROGRESS_SECONDS = 1


@commands.command()
def backtest(
    file: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="A draft of an agent's document.")
    ],
    deal: Annotated[
        list[str] | None, typer.Option(help="A deal's id; repeat it. By default, a recent sample.")
    ] = None,
    runs: Annotated[
        int | None, typer.Option(help="How many of each deal's latest runs. By default, 3.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Run on each deal as it is now.")] = False,
    agent: Annotated[
        str | None, typer.Option(help="The agent's id or file name. By default, FILE's name.")
    ] = None,
    estimate: Annotated[bool, typer.Option("--estimate", help="Only say what it would cost.")] = False,
    min_agreement: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="Fail if it agrees with a smaller share of people's verdicts."),
    ] = None,
    max_changed: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="Fail if it changes a larger share of the recorded fields."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Replay a draft of an agent on past runs, and compare it with what was recorded."""

    async def work(app: "Application") -> list[str]:
        from app.cli import backtest_report as report
        from domain.backtests.judging import shortfalls, summary_of
        from domain.services.backtests import backtests

        actor = await operator(app, workspace)
        agent_id = _agent_id(await app.store.config(actor.workspace_id), agent or file.stem)
        runs_per_deal = backtests.RUNS_A_DEAL if runs is None else runs
        wanted = backtests.BacktestRequest(agent_id, _read(file), deal or None, runs_per_deal, dry_run)
        plan = await backtests.plan_backtest(app.ports, actor, wanted)
        if estimate:
            typer.echo(report.plan_json(plan) if as_json else report.plan_text(plan))
            return []
        typer.echo(report.plan_text(plan), err=True)
        app.engine()  # a missing key is told before anything is stored
        started = await backtests.start_backtest(app.ports, actor, wanted, attended=True)
        ended = await _run_in_this_process(app, actor, started.id)
        async with app.store.read(actor.workspace_id) as reader:
            replays = await reader.replays.find(backtest_id=ended.id)
            names = {d.id: d.name for d in await reader.deals.find(id=list({r.deal_id for r in replays}))}
        typer.echo((report.as_json if as_json else report.as_text)(ended, replays, names))
        return shortfalls(ended, summary_of(replays), min_agreement, max_changed)

    if failures := run(work, database_url=database_url):
        typer.echo("\n".join(failures), err=True)
        raise typer.Exit(1)


def _read(file: Path) -> str:
    try:
        return file.read_bytes().decode()
    except UnicodeDecodeError:
        raise Invalid(f"{file} is not UTF-8 text.") from None


def _agent_id(config: "Config", name: str) -> str:
    """Finds the agent of that name: the default playbook's, or else the only one in the workspace."""
    named = {
        id: a.id for id, p in config.playbooks.items() for a in p.agents.values() if name in (a.slug, a.id)
    }
    if not named:
        raise Invalid(
            f"There is no agent {name}. Name one with --agent. Push a new one with `enabled: false` first."
        )
    if len(named) > 1 and config.workspace.default_playbook_id not in named:
        choices = ", ".join(f"{agent} ({config.playbooks[id].record.name})" for id, agent in named.items())
        raise Invalid(f"Several playbooks have {name}. Choose one with --agent: {choices}.")
    return named.get(config.workspace.default_playbook_id) or next(iter(named.values()))


async def _run_in_this_process(app: "Application", actor: "Actor", id: str) -> "Backtest":
    """Runs the backtest in this process and prints its progress, so that it needs no server or worker."""
    import asyncio
    from contextlib import suppress

    from app.jobs.backtest_driver import drive_backtest
    from domain.services.backtests.backtests import attend_backtest, cancel_backtest
    from domain.services.backtests.replays import BacktestProgress

    progress = BacktestProgress(app.ports, actor.workspace_id, id, attending=True)
    driving = asyncio.create_task(drive_backtest(progress, app.engine()))
    try:
        shown = 0
        while not (await asyncio.wait([driving], timeout=_PROGRESS_SECONDS))[0]:
            if (now := await attend_backtest(app.ports, actor, id)).done > shown:
                shown = now.done
                print(f"Replayed {shown} of {now.total}", file=sys.stderr)
        if wait := driving.result():
            raise Conflict(f"The backtest was stopped. {wait}")
        return await attend_backtest(app.ports, actor, id)
    finally:
        driving.cancel()
        await asyncio.wait([driving])
        with suppress(Conflict):  # it has ended by itself
            await cancel_backtest(app.ports, actor, id)
