"""Editing a deal's contacts."""

from domain.people import contacts
from domain.people.erasures import refuse_if_erased
from domain.people.people import Person
from domain.services.deals.contexts import record, working_on
from domain.services.ports import Ports
from domain.workspaces.users import Actor
from domain.workspaces.writers import writer_of


async def save_contact(
    ports: Ports, actor: Actor, deal_id: str, contact: Person, replaces: Person | None
) -> None:
    async with working_on(ports, actor, deal_id) as (tx, context):
        deal = context.state.deal
        refuse_if_erased(context.workspace, contact, "contact", deal)
        after = contacts.saved(deal.contacts, contact, replaces, context.workspace)
        if after != deal.contacts:
            record(tx, context, [contacts.changed(deal, after, context.workspace, writer_of(actor))])


async def remove_contact(ports: Ports, actor: Actor, deal_id: str, contact: Person) -> None:
    async with working_on(ports, actor, deal_id) as (tx, context):
        deal = context.state.deal
        record(
            tx,
            context,
            [
                contacts.changed(
                    deal, contacts.without(deal.contacts, contact), context.workspace, writer_of(actor)
                )
            ],
        )
