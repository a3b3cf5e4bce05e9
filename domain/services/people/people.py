"""Editing a person, on all of their deals at once."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from domain.common import text
from domain.common.errors import found
from domain.deals.deals import Deal
from domain.people import contacts, linking
from domain.people.people import PersonAddress, PersonRecord
from domain.services.people.linking import store_person
from domain.services.ports import Ports
from domain.services.ports.store import WORKSPACE, Reader
from domain.timeline import keys
from domain.workspaces import access
from domain.workspaces.users import Actor
from domain.workspaces.writers import writer_of


async def save_person(ports: Ports, actor: Actor, id: str, changes: Mapping[str, Any]) -> PersonRecord:
    """Changes a person's name or addresses. Whoever had one of those addresses turns out to be the same person."""
    async with ports.store.write(actor, WORKSPACE) as tx:
        before = found(await readable_person(tx, actor, id), "person", "id")
        person = linking.checked_person_record(replace(before, **text.not_null(changes, "name")), tx.config)
        owner_ids = {entry.person_id for entry in await tx.person_addresses.find(address=person.addresses)}
        doubles = await tx.people.find(id=owner_ids - {id})
        addresses = dict.fromkeys(
            [*person.addresses, *(address for one in doubles for address in one.addresses)]
        )
        person = replace(person, addresses=tuple(addresses))
        ids = {id, *owner_ids}
        deals = await deals_of_people(tx, ids)
        access.require_shared_editor(actor, tx.config, deals, "person")
        tx.delete(*doubles, *(PersonAddress(address, id) for address in before.addresses))
        store_person(tx, person)
        for deal in deals:
            renamed = (
                linking.linked_contact(replace(one, name=person.name) if "name" in changes else one, person)
                if one.person_id in ids
                else one
                for one in deal.contacts
            )
            if (after := linking.one_for_each_person(renamed)) != deal.contacts:
                tx.log(contacts.changed(deal, after, tx.config.workspace, writer_of(actor)))
    return person


async def deals_of_people(reader: Reader, person_ids: set[str]) -> list[Deal]:
    entries = await reader.deal_keys.find(key=[keys.person_key(id) for id in person_ids])
    return await reader.deals.find(id={entry.deal_id for entry in entries})


async def readable_person(reader: Reader, actor: Actor, id: str) -> PersonRecord | None:
    """Finds a person, if the actor reads every deal or one that they are on."""
    if access.only_team(actor, reader.config) is not None:
        deals = await deals_of_people(reader, {id})
        if not any(access.reads_deal(actor, reader.config, deal) for deal in deals):
            return None
    return await reader.get(PersonRecord, id)
