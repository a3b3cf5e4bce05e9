"""dealwright inbox and dealwright event"""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import DatabaseUrl, WorkspaceName, operator, run
from app.cli.lookups import DEAL_HELP, AsUser, acting_as, deal_id_of, deal_of, member_of, person_called
from app.cli.output import DryRun, Limit, end_dry_run, say, section
from domain.common.errors import Invalid

if TYPE_CHECKING:
    from app.wiring import Application
    from domain.deals.deals import Deal
    from domain.people.people import Person
    from domain.services.timeline.moves import MoveResult
    from domain.timeline.events import Event

commands = typer.Typer()
inbox = typer.Typer(help="See the events that wait for a deal, and assign them.", no_args_is_help=True)
events = typer.Typer(help="List a deal's events, and move, correct or delete one.", no_args_is_help=True)
commands.add_typer(inbox, name="inbox")
commands.add_typer(events, name="event")

_MOST_NAMES = 4  # on an event's line
_MOST_SUGGESTIONS = 5

EventId = Annotated[str, typer.Argument(help="An id from `dealwright event list`.")]
WaitingId = Annotated[str, typer.Argument(help="An id from `dealwright inbox list`.")]
Buyers = Annotated[
    list[str] | None, typer.Option("--contact", metavar="WHO", help="Make this participant a buyer contact.")
]
Partners = Annotated[
    list[str] | None, typer.Option("--partner", metavar="WHO", help="Make this participant a partner.")
]
AddContacts = Annotated[bool, typer.Option(help="Make participants at the account's domain contacts.")]


@inbox.command("list")
def list_inbox(
    as_user: AsUser = None,
    limit: Limit = 50,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """List the waiting events that one user may read, newest first, with the deals that each may belong to."""

    async def work(app: "Application") -> None:
        from domain.services.timeline.inbox import latest_waiting, suggested_deals

        actor = await acting_as(app, workspace, as_user)
        waiting = await latest_waiting(app.ports, actor, limit)
        suggested = await suggested_deals(app.ports, actor, waiting)
        async with app.store.read(actor.workspace_id) as reader:
            deals = await reader.deals.find(id={id for ids in suggested.values() for id in ids})
        names = {deal.id: deal.name for deal in deals}
        for event in waiting:
            _show(event)
            for id in suggested[event][:_MOST_SUGGESTIONS]:
                say("  ", "Perhaps:", id, names.get(id))
            if (more := len(suggested[event]) - _MOST_SUGGESTIONS) > 0:
                say("  ", f"Or one of {more:,} more.")
        if len(waiting) == limit:
            typer.echo(f"These are the newest {limit:,}. Raise --limit to see any others.", err=True)
        if not waiting:
            typer.echo(f"Nothing waits for {actor.user.email}. See `dealwright inbox counts`.", err=True)

    run(work, database_url=database_url)


@inbox.command()
def counts(workspace: WorkspaceName = None, database_url: DatabaseUrl = None) -> None:
    """Count the events that wait for each user."""

    async def work(app: "Application") -> None:
        from domain.timeline.inbox import InboxKey, reader_key
        from persistence.queries import pages

        workspace_id = (await operator(app, workspace)).workspace_id
        users = {(reader_key(id),): user for id, user in (await app.store.config(workspace_id)).users.items()}
        listing = pages.Listing(InboxKey, ("key",))
        waiting = await pages.counts(app.store.database, workspace_id, listing, list(users))
        for key, user in users.items():
            if key in waiting:
                say(f"{waiting[key]:>7,}", user.email)
        if not waiting:
            typer.echo("Nothing waits.", err=True)

    run(work, database_url=database_url)


@inbox.command()
def assign(
    event: WaitingId,
    deal: Annotated[str, typer.Argument(help=DEAL_HELP)],
    contacts: Buyers = None,
    partners: Partners = None,
    add_contacts: AddContacts = True,
    dry_run: DryRun = False,
    as_user: AsUser = None,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Put a waiting event on a deal, and say who becomes a contact and which other events follow."""

    async def work(app: "Application") -> None:
        from domain.services.timeline.moves import EventMove, assign_event

        actor = await acting_as(app, workspace, as_user)
        target = await deal_of(app, actor, deal)
        wanted = EventMove(event, target.id, _named(contacts, partners), add_contacts, dry_run)
        _report(await assign_event(app.ports, actor, wanted), event, target, dry_run)

    run(work, database_url=database_url)


@inbox.command()
def discard(
    event: WaitingId,
    as_user: AsUser = None,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Delete a waiting event for good."""

    async def work(app: "Application") -> None:
        from domain.services.timeline.inbox import discard_event

        await discard_event(app.ports, await acting_as(app, workspace, as_user), event)
        say(f"Discarded {event}.")

    run(work, database_url=database_url)


@events.command("list")
def list_events(
    deal: Annotated[str, typer.Argument(help=DEAL_HELP)],
    limit: Limit = 50,
    as_user: AsUser = None,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """List a deal's events, newest first, with why each is there."""

    async def work(app: "Application") -> None:
        from domain.services.deals.contexts import timeline_of

        actor = await acting_as(app, workspace, as_user)
        deal_id = await deal_id_of(app, actor, deal)
        async with app.store.read(actor.workspace_id) as reader:
            for event in reversed((await timeline_of(reader, deal_id))[-limit:]):
                _show(event)

    run(work, database_url=database_url)


@events.command()
def move(
    event: EventId,
    deal: Annotated[str | None, typer.Argument(help=DEAL_HELP)] = None,
    to_inbox: Annotated[bool, typer.Option("--to-inbox", help="Send it back to the inbox instead.")] = False,
    contacts: Buyers = None,
    partners: Partners = None,
    add_contacts: AddContacts = True,
    dry_run: DryRun = False,
    as_user: AsUser = None,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Move an event to another deal. All that rested on it alone is taken off its old one."""
    if (deal is not None) == to_inbox:
        raise Invalid("Give either a deal, or --to-inbox.")

    async def work(app: "Application") -> None:
        from domain.services.timeline.moves import EventMove, move_event

        actor = await acting_as(app, workspace, as_user)
        target = None if deal is None else await deal_of(app, actor, deal)
        deal_id = target.id if target else None
        wanted = EventMove(event, deal_id, _named(contacts, partners), add_contacts, dry_run)
        _report(await move_event(app.ports, actor, wanted), event, target, dry_run)

    run(work, database_url=database_url)


@events.command()
def delete(
    event: EventId, as_user: AsUser = None, workspace: WorkspaceName = None, database_url: DatabaseUrl = None
) -> None:
    """Delete an event for good, with all that rested on it alone."""

    async def work(app: "Application") -> None:
        from domain.services.timeline.moves import delete_event

        await delete_event(app.ports, await acting_as(app, workspace, as_user), event)
        say(f"Deleted {event}.")

    run(work, database_url=database_url)


@events.command("side")
def set_side(
    event: EventId,
    who: Annotated[str, typer.Argument(help="A participant's address or name.")],
    side: Annotated[str, typer.Argument(help="buyer, partner, seller or unknown.")],
    whole_deal: Annotated[bool, typer.Option("--whole-deal", help="In all of the deal's events.")] = False,
    as_user: AsUser = None,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Correct a participant's side. The signals that rest on their words are checked again."""

    async def work(app: "Application") -> None:
        from domain.people.people import Side
        from domain.services.people.sides import correct_side

        actor, chosen = await acting_as(app, workspace, as_user), member_of(Side, side, "The side")
        corrected = await correct_side(app.ports, actor, event, person_called(who), chosen, whole_deal)
        for person in corrected.participants:
            say(person.name, person.email, person.side)

    run(work, database_url=database_url)


def _named(buyers: list[str] | None, partners: list[str] | None) -> list["Person"]:
    from domain.people.people import Side

    return [
        replace(person_called(who), side=side)
        for given, side in ((buyers, Side.BUYER), (partners, Side.PARTNER))
        for who in given or ()
    ]


def _report(result: "MoveResult", event_id: str, deal: "Deal | None", dry_run: bool) -> None:
    place = f"{deal.name} ({deal.id})" if deal else "the inbox"
    say(f"{event_id} {'would go' if dry_run else 'went'} to {place}.")
    section("New contacts", (f"{one.email or one.label} ({one.side})" for one in result.added_contacts))
    section("New account", [result.inferred_account.name] if result.inferred_account else [])
    section("Events that follow", map(_line, result.followers))
    end_dry_run(dry_run)


def _show(event: "Event") -> None:
    say(_line(event))
    if event.placement:
        say("  ", event.placement.message)


def _line(event: "Event") -> str:
    people = [person.email or person.label for person in event.participants]
    more = f" and {len(people) - _MOST_NAMES} more" if len(people) > _MOST_NAMES else ""
    day = "undated" if event.undated else f"{event.occurred_at:%Y-%m-%d}"
    subject = event.subject or "(no subject)"
    return f"{event.id}  {day}  {event.kind}  {subject:.80}  {', '.join(people[:_MOST_NAMES])}{more}"
