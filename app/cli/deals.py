"""dealwright deal"""

from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import DatabaseUrl, WorkspaceName, playbook_named, run
from app.cli.lookups import DEAL_HELP, AsUser, acting_as, deal_id_of, user_named
from app.cli.output import DryRun, end_dry_run, say, section

if TYPE_CHECKING:
    from app.wiring import Application

commands = typer.Typer()
group = typer.Typer(help="Merge deals, change their playbook, or hand them over.", no_args_is_help=True)
commands.add_typer(group, name="deal")


@group.command()
def merge(
    keep: Annotated[str, typer.Argument(help=f"The deal that stays. {DEAL_HELP}")],
    other: Annotated[str, typer.Argument(help="The deal that is merged into it.")],
    dry_run: DryRun = False,
    as_user: AsUser = None,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Merge one deal into another. This cannot be undone, so try --dry-run first."""

    async def work(app: "Application") -> None:
        from domain.deals.merge_reports import described
        from domain.services.deals.merging import merge_deals

        actor = await acting_as(app, workspace, as_user)
        keep_id, merge_id = await deal_id_of(app, actor, keep), await deal_id_of(app, actor, other)
        report = await merge_deals(app.ports, actor, keep_id, merge_id, dry_run=dry_run)
        users = (await app.store.config(actor.workspace_id)).users
        say(f"Events: {report.events:,} new, {report.duplicate_events:,} on both deals")
        say(f"Tasks and recommendations: {report.tasks:,}")
        say(f"Documents: {report.documents:,}")
        section("Filled fields", report.filled_keys)
        section("New contacts", (one.email or one.label for one in report.added_contacts))
        section("New in the team", (users[id].email for id in report.added_user_ids))
        section("Conflicts", map(described, report.conflicts))
        end_dry_run(dry_run)

    run(work, database_url=database_url)


@group.command()
def change_playbook(
    deal: Annotated[str, typer.Argument(help=DEAL_HELP)],
    playbook: Annotated[str, typer.Option(help="The name or id of the playbook that it is to follow.")],
    dry_run: DryRun = False,
    as_user: AsUser = None,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Move a deal to another playbook, and say what maps."""

    async def work(app: "Application") -> None:
        from domain.deals.values import display
        from domain.services.deals import playbook_moves

        actor = await acting_as(app, workspace, as_user)
        target = playbook_named(await app.store.config(actor.workspace_id), playbook)
        deal_id = await deal_id_of(app, actor, deal)
        report = await playbook_moves.change_playbook(app.ports, actor, deal_id, target.id, dry_run=dry_run)
        say(f"{deal_id} {'would follow' if dry_run else 'follows'} {target.record.name}.")
        section("Values that stay", (f"{one.key}: {_short(one.after)}" for one in report.mapped))
        section(
            "Values set aside",
            (
                f"{one.key}: {_short(one.before)} ({one.misfit.message})"
                for one in report.unmapped
                if one.misfit
            ),
        )
        section("Values that return", (f"{one.key}: {_short(one.after)}" for one in report.restored))
        section(
            "Withdrawn proposals",
            (f"{one.key}: {_short(display(one.value))}" for one in report.withdrawn_proposals),
        )
        section("Unscheduled tasks", (task.description for task in report.unscheduled_tasks))
        section("Documents with no agent", (document.path for document in report.orphaned_documents))
        section("Agents that read the whole timeline", report.new_agents)
        if report.stopped_runs:
            say(f"Runs that start again: {report.stopped_runs}")
        end_dry_run(dry_run)

    run(work, database_url=database_url)


@group.command()
def hand_over(
    leaver: Annotated[str, typer.Argument(help="The address of the user who gives up their deals.")],
    successor: Annotated[str, typer.Argument(help="The address of the user who takes them.")],
    include_closed: Annotated[bool, typer.Option("--include-closed", help="Closed deals too.")] = False,
    include_reports: Annotated[
        bool, typer.Option("--include-reports", help="The successor manages the leaver's reports too.")
    ] = False,
    dry_run: DryRun = False,
    as_user: AsUser = None,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Put one user in another's place on all their open deals, as seller and as collaborator."""

    async def work(app: "Application") -> None:
        from domain.services.deals.handovers import Handover, hand_over_deals

        actor = await acting_as(app, workspace, as_user)
        config = await app.store.config(actor.workspace_id)
        old, new = user_named(config, leaver), user_named(config, successor)
        wanted = Handover(old.id, new.id, include_closed, include_reports, dry_run)
        report = await hand_over_deals(app.ports, actor, wanted)
        say(
            f"Deals for {new.email}: {report.as_seller:,} as seller, {report.as_collaborator:,} as collaborator"
        )
        for title, count in (
            (f"Of these, on a personal playbook of {old.email}", report.on_personal_playbooks),
            (f"Closed deals that stay with {old.email}", report.closed_left),
            (f"Waiting events that stay in the inbox of {old.email}", report.waiting_events),
        ):
            if count:
                say(f"{title}: {count:,}")
        manager = new if include_reports else old
        section(
            f"Reporting to {manager.email}", (one.email for one in report.reports if one.id != manager.id)
        )
        end_dry_run(dry_run)

    run(work, database_url=database_url)


def _short(text: str | None) -> str:
    return f"{text or 'empty':.80}"
