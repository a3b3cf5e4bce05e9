"""dealwright contact"""

from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import DatabaseUrl, WorkspaceName, run
from app.cli.lookups import DEAL_HELP, AsUser, acting_as, deal_of, edited, member_of, person_called
from app.cli.output import say
from domain.common.errors import Invalid, found

if TYPE_CHECKING:
    from app.wiring import Application
    from domain.people.people import Contact
    from domain.workspaces.users import Actor

commands = typer.Typer()
group = typer.Typer(help="List and edit a deal's contacts, with their roles.", no_args_is_help=True)
commands.add_typer(group, name="contact")

DealName = Annotated[str, typer.Argument(metavar="DEAL", help=DEAL_HELP)]
Who = Annotated[str, typer.Argument(help="Their address or, if they have none, their name.")]


@group.command("list")
def list_contacts(
    deal: DealName, as_user: AsUser = None, workspace: WorkspaceName = None, database_url: DatabaseUrl = None
) -> None:
    """List a deal's contacts, with their sides, roles and stances, and when we last heard from them."""

    async def work(app: "Application") -> None:
        await _show_contacts(app, await acting_as(app, workspace, as_user), deal)

    run(work, database_url=database_url)


@group.command()
def save(
    deal: DealName,
    who: Who,
    name: Annotated[str | None, typer.Option(help="Their full name.")] = None,
    title: Annotated[str | None, typer.Option(help="Their job title.")] = None,
    side: Annotated[
        str | None, typer.Option(help="buyer (for a new one), partner, seller or unknown.")
    ] = None,
    as_user: AsUser = None,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Add a contact, change one, or confirm one whom an agent found."""

    async def work(app: "Application") -> None:
        from domain.people.people import Contact, Person, Side
        from domain.services.people.contacts import save_contact

        actor, given = await acting_as(app, workspace, as_user), person_called(who)
        if name and not given.email:
            raise Invalid("--name goes with an address.")
        contact = Person(name or given.name, given.email, title=title)
        if side:
            contact = Contact(contact.name, contact.email, member_of(Side, side, "--side"), title)
        await save_contact(app.ports, actor, (await deal_of(app, actor, deal)).id, contact, None)
        await _show_contacts(app, actor, deal)

    run(work, database_url=database_url)


@group.command()
def remove(
    deal: DealName,
    who: Who,
    as_user: AsUser = None,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Take a contact off a deal. Their mail and calls stay on it."""

    async def work(app: "Application") -> None:
        from domain.services.people.contacts import remove_contact

        actor = await acting_as(app, workspace, as_user)
        await remove_contact(app.ports, actor, (await deal_of(app, actor, deal)).id, person_called(who))
        await _show_contacts(app, actor, deal)

    run(work, database_url=database_url)


@group.command()
def addresses(
    deal: DealName,
    who: Who,
    add: Annotated[list[str] | None, typer.Option("--add", metavar="EMAIL")] = None,
    remove: Annotated[list[str] | None, typer.Option("--remove", metavar="EMAIL")] = None,
    as_user: AsUser = None,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Change a contact's addresses, on all of their deals. Whoever has one of them becomes the same person."""
    if not add and not remove:
        raise Invalid("Give --add or --remove.")

    async def work(app: "Application") -> None:
        from domain.services.people.people import save_person

        actor = await acting_as(app, workspace, as_user)
        _, contact = await _contact_on(app, actor, deal, who)
        changes = {"addresses": edited(contact.addresses, add, remove)}
        await save_person(app.ports, actor, contact.person_id, changes)
        await _show_contacts(app, actor, deal)

    run(work, database_url=database_url)


@group.command()
def stakeholder(
    deal: DealName,
    who: Who,
    role: Annotated[
        str | None, typer.Option(help='Such as champion or economic_buyer. "" clears it.')
    ] = None,
    stance: Annotated[str | None, typer.Option(help="supportive, neutral, skeptical or opposed.")] = None,
    pin: Annotated[bool, typer.Option(help="Have agents ask before they change it.")] = True,
    as_user: AsUser = None,
    workspace: WorkspaceName = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Set a contact's role or stance."""
    if role is None and stance is None:
        raise Invalid("Give --role or --stance.")

    async def work(app: "Application") -> None:
        from domain.people.stakeholders import StakeholderRole, Stance, Trait
        from domain.services.people.stakeholders import update_stakeholder

        actor = await acting_as(app, workspace, as_user)
        deal_id, contact = await _contact_on(app, actor, deal, who)
        values: dict[Trait, str | None] = {}
        if role is not None:
            values[Trait.ROLE] = member_of(StakeholderRole, role, "--role").value if role else None
        if stance is not None:
            values[Trait.STANCE] = member_of(Stance, stance, "--stance").value if stance else None
        await update_stakeholder(
            app.ports, actor, deal_id, contact.lasting_id, values, pin, dict.fromkeys(values)
        )
        await _show_contacts(app, actor, deal)

    run(work, database_url=database_url)


async def _contact_on(app: "Application", actor: "Actor", wanted: str, who: str) -> tuple[str, "Contact"]:
    """Returns a deal's id, and the contact of it whom an argument names."""
    from domain.people.contacts import match

    deal = await deal_of(app, actor, wanted)
    return deal.id, found(match(deal.contacts, person_called(who)), "contact on this deal")


async def _show_contacts(app: "Application", actor: "Actor", wanted: str) -> None:
    from domain.people.stakeholders import Trait, key_of

    deal = await deal_of(app, actor, wanted)
    async with app.store.read(actor.workspace_id) as reader:
        values = {one.key: one.text for one in await reader.field_values.find(deal_id=deal.id)}
        engagements = {one.contact_id: one for one in await reader.engagements.find(deal_id=deal.id)}
    for contact in deal.contacts:
        engagement = engagements.get(contact.lasting_id)
        heard_at = engagement and engagement.last_heard_at
        say(
            contact.person_id,
            contact.name,
            ", ".join(contact.addresses) or None,
            contact.title,
            contact.side if contact in deal.confirmed_contacts else f"{contact.side} (unconfirmed)",
            *(values.get(key_of(contact, trait)) for trait in Trait),
            "met" if engagement and engagement.met else "never met",
            f"last heard {heard_at:%Y-%m-%d}" if heard_at else None,
        )
    if not deal.contacts:
        typer.echo("The deal has no contacts.", err=True)
