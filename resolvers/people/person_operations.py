"""People as the whole workspace knows them."""

import strawberry

from domain.people import people
from domain.services.people.people import readable_person, save_person
from resolvers.core.base import (
    Node,
    Payload,
    doc,
    given,
    input_type,
    mutation,
    object_type,
    omittable,
    resolver,
)
from resolvers.core.connections import Connection
from resolvers.core.context import Context, Info
from resolvers.core.nodes import finds
from resolvers.deals.deal_links import LinkedDeal, deals_where


@object_type
class PersonRecord(Node):
    """A person across all the deals on which they are a contact."""

    name: str | None = doc("If known.")
    addresses: list[str] = doc("All of their email addresses.")

    @resolver
    async def deals(self, info: Info, first: int = 20, after: str | None = None) -> Connection[LinkedDeal]:
        """Those that they are a contact of and the caller may read, oldest first."""
        return await deals_where(info.context, first, after, person_id=self.id)

    @staticmethod
    def of(person: people.PersonRecord) -> "PersonRecord":
        return PersonRecord(id=person.id, name=person.name, addresses=list(person.addresses))


@input_type
class SavePersonInput:
    """What is omitted stays as it is."""

    id: strawberry.ID = doc("A contact's `personId`.")
    name: str | None = omittable("The full name.")
    addresses: list[str] | None = omittable("All of them. Giving another person's address merges the two.")


@object_type
class PersonPayload(Payload):
    """A person after a change."""

    person: PersonRecord | None = doc("Null on failure.", default=None)


async def _person_by_id(context: Context, id: str) -> PersonRecord | None:
    async with context.backend.ports.store.read(context.actor.workspace_id) as reader:
        person = await readable_person(reader, context.actor, id)
    return PersonRecord.of(person) if person else None


finds("person", _person_by_id)


@strawberry.type
class Query:
    @resolver
    async def person(self, info: Info, id: strawberry.ID) -> PersonRecord | None:
        """A person who is a contact of a deal that the caller may read."""
        return await _person_by_id(info.context, id)


@strawberry.type
class Mutation:
    @mutation
    async def save_person(self, info: Info, input: SavePersonInput) -> PersonPayload:
        """Changes a person's name or addresses on all of their deals. For ADMIN, INTEGRATION, and a MEMBER
        who works on all of those."""
        return PersonPayload(
            person=PersonRecord.of(await info.context.call(save_person, input.id, given(input, "id")))
        )
