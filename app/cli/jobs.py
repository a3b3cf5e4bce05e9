"""dealwright jobs list and dealwright jobs retry"""

from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import DatabaseUrl, run
from domain.common.errors import Invalid

if TYPE_CHECKING:
    from app.wiring import Application

commands = typer.Typer()
group = typer.Typer(help="See the jobs that were given up, and retry them.", no_args_is_help=True)
commands.add_typer(group, name="jobs")


@group.command("list")
def list_jobs(database_url: DatabaseUrl = None) -> None:
    """List the failed jobs of all workspaces, oldest first, with what each was about and why it failed."""

    async def work(app: "Application") -> None:
        from app.jobs.failed_jobs import list_failed_jobs

        failures = await list_failed_jobs(app)
        for failure in failures:
            job = failure.job
            about = " ".join(str(id) for id in job.arguments if id not in (job.id, job.queue, None))
            typer.echo(f"{job.id}  {job.workflow}  {failure.failed_at:%Y-%m-%d %H:%M:%S} UTC  {about}")
            typer.echo(f"    {failure.cause}")
        if not failures:
            typer.echo("No job has failed.", err=True)

    run(work, database_url=database_url)


@group.command()
def retry(
    ids: Annotated[list[str] | None, typer.Argument(help="Ids from `dealwright jobs list`.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Retry every failed job.")] = False,
    database_url: DatabaseUrl = None,
) -> None:
    """Return failed jobs to their queues, for a worker to try again."""
    if bool(ids) == everything:
        raise Invalid("Give either the ids of jobs, or --all.")

    async def work(app: "Application") -> None:
        from app.jobs.failed_jobs import list_failed_jobs, retry_job

        failures = {failure.job.id: failure for failure in await list_failed_jobs(app)}
        chosen = dict.fromkeys(ids or failures)
        if unknown := [id for id in chosen if id not in failures]:
            raise Invalid(f"No failed job has the id {', '.join(unknown)}. See `dealwright jobs list`.")
        for id in chosen:
            await retry_job(app, failures[id])
            typer.echo(f"Queued {id} again.", err=True)
        if not chosen:
            typer.echo("No job has failed.", err=True)

    run(work, database_url=database_url)
