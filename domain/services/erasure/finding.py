"""Working out whom an erasure means: all of their addresses and names, and which deals are their own."""

from collections.abc import AsyncIterator, Collection
from dataclasses import replace

from domain.common.errors import Conflict, Invalid, found
from domain.deals.deals import Deal
from domain.erasure.identity import Identity, people_in
from domain.people.domains import is_at
from domain.people.erasures import Erasure
from domain.people.people import Person, PersonRecord, checked_email, derived_id, name_key
from domain.services.batching import batches
from domain.services.people.people import deals_of_people
from domain.services.ports.store import Reader
from domain.services.timeline.inbox import waiting_ids
from domain.timeline import keys
from domain.timeline.events import Event


async def whom_to_erase(
    reader: Reader, id: str, email: str | None, person_id: str | None
) -> tuple[Erasure, list[str]]:
    """Returns the erasure, and the addresses of others who have the same name and stay."""
    erasure = await _with_names_and_deals(reader, await _known_as(reader, id, email, person_id))
    named, known = Identity(erasure, by_name=True), Identity(erasure, by_name=False)
    own = set(erasure.deal_ids)
    accounts = {deal.account.id for deal in await reader.deals.find(id=own) if deal.account}
    others = [Person(user.name, user.email) for user in reader.config.users.values()]
    async for deal, events in _timelines(
        reader, {*own, *await reader.deal_ids_involving(erasure.full_names)}
    ):
        with_the_name = list(filter(named.is_named, people_in([deal], events)))
        is_their_companys = (deal.account and deal.account.id in accounts) or any(
            is_at(address, deal.buyer_domains) for address in erasure.addresses
        )
        # At their own company, a speaker with their name and no address is taken to be them.
        if is_their_companys and any(not one.email for one in with_the_name):
            own.add(deal.id)
        others += [one for one in with_the_name if one.email or deal.id not in own]
    namesakes = [one for one in others if named.is_named(one) and not known.matches(one)]
    erasure = replace(erasure, deal_ids=tuple(sorted(own)), has_namesake=bool(namesakes))
    return erasure, sorted({one.email for one in namesakes if one.email})


async def _with_names_and_deals(reader: Reader, erasure: Erasure) -> Erasure:
    """Adds the deals on which they are a contact or took part by an address, and every name that they go by."""
    known = Identity(erasure, by_name=False)
    candidates = {deal.id for deal in await deals_of_people(reader, set(erasure.person_ids))}
    candidates.update(await reader.deal_ids_involving(erasure.addresses))
    own, appearances = [], set[Person]()
    async for deal, events in _timelines(reader, candidates):
        if theirs := set(filter(known.matches, people_in([deal], events))):
            own.append(deal.id)
            appearances |= theirs
    async for events in _waiting(reader, list(map(keys.address_key, erasure.addresses))):
        appearances.update(filter(known.matches, people_in((), events)))
    names = {*erasure.names, *(name_key(one.name) for one in appearances if one.name and "@" not in one.name)}
    # "Dana Ruiz via Signatures" is how a service writes the name.
    return replace(
        erasure, names=tuple(sorted({name.partition(" via ")[0] for name in names})), deal_ids=tuple(own)
    )


async def _known_as(reader: Reader, id: str, email: str | None, person_id: str | None) -> Erasure:
    """Starts the erasure with the addresses, names and ids that the person's record has."""
    if (email is None) == (person_id is None):
        raise Invalid("Give either an email address or a person's id.", "email")
    if email is None:
        people = [found(await reader.get(PersonRecord, person_id or ""), "person", "person_id")]
        addresses = set(people[0].addresses)
    else:
        addresses = {checked_email(email, "email")}
        entries = await reader.person_addresses.find(address=addresses)
        people = await reader.people.find(id=[entry.person_id for entry in entries])
        addresses.update(address for person in people for address in person.addresses)
    for address in sorted(addresses):
        if user := reader.config.users_by_address.get(address):
            raise Conflict(
                f"{address} belongs to {user.name}, a user of this workspace, and users cannot be erased. "
                "To end their access, deactivate them.",
                "email" if email else "person_id",
            )
    ids = {derived_id("person", reader.config.workspace.id, address) for address in addresses}
    ids -= {one.id for one in await reader.people.find(id=ids)}  # unless someone else has had it since
    return Erasure(
        id,
        tuple(sorted(addresses)),
        tuple(name_key(person.name) for person in people if person.name),
        tuple(sorted({*ids, *(person.id for person in people)})),
    )


async def _timelines(reader: Reader, deal_ids: Collection[str]) -> AsyncIterator[tuple[Deal, list[Event]]]:
    for deal in await reader.deals.find(id=deal_ids):
        yield deal, await reader.events.find(deal_id=deal.id)


async def _waiting(reader: Reader, wanted: list[str]) -> AsyncIterator[list[Event]]:
    """Yields, in batches, the waiting events that have any of these keys."""
    for ids in batches(await waiting_ids(reader, wanted)):
        yield await reader.events.find(id=ids)
