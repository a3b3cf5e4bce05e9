"""dealwright serve and dealwright worker"""

from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import DatabaseUrl, run

if TYPE_CHECKING:
    from app.wiring import Application

commands = typer.Typer()

Host = Annotated[str | None, typer.Option(help="The address to listen on. By default, loopback.")]
Port = Annotated[int | None, typer.Option(help="By default, 8000.")]


@commands.command()
def serve(
    host: Host = None,
    port: Port = None,
    worker: Annotated[bool, typer.Option(help="Also run the agents in this process.")] = True,
    database_url: DatabaseUrl = None,
) -> None:
    """Serve the API and the console, and run the agents."""

    async def work(app: "Application") -> None:
        from app import logs
        from app.server.asgi import http_server
        from app.server.process import address_of, background, listen

        logs.set_up(app.settings.log_level)
        listener = listen(app.settings.host, app.settings.port)
        async with background(app, with_worker=worker):
            server = http_server(app)
            typer.echo(f"Serving on {address_of(listener)} with the {app.settings.engine} engine", err=True)
            await server.serve([listener])

    run(work, database_url=database_url, host=host, port=port)


@commands.command()
def worker(database_url: DatabaseUrl = None) -> None:
    """Run the agents, timers and webhooks, and serve nothing."""

    async def work(app: "Application") -> None:
        import asyncio

        from app import logs
        from app.server.process import background

        logs.set_up(app.settings.log_level)
        async with background(app, with_worker=True):
            name, engine = app.store.database.process_id, app.settings.engine
            typer.echo(f"Working as {name} with the {engine} engine", err=True)
            await asyncio.Event().wait()

    run(work, database_url=database_url)
