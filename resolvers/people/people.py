"""The people on a deal or in an event."""

import strawberry

from domain.people import people
from domain.people.people import ContactOrigin, Side
from resolvers.core.base import doc, input_type, object_type, optional, resolver


@object_type
class Person:
    """A contact, or someone who takes part in an event."""

    name: str | None = doc("If known.")
    email: str | None = doc("In lower case, if known.")
    side: Side = doc("Only a BUYER's words count as buyer evidence.")
    title: str | None = doc("A contact's job title.")

    # These are called on the domain's own values, of which only contacts have such attributes.
    @resolver
    def person_id(self) -> strawberry.ID | None:
        """For a contact, the id of their `PersonRecord`."""
        return getattr(self, "person_id", None) or None

    @resolver
    def addresses(self) -> list[str]:
        """`email` and, for a contact, their other addresses."""
        return [*filter(None, [self.email]), *getattr(self, "aliases", ())]

    @resolver
    def origin(self) -> ContactOrigin | None:
        """For a contact, how they came to be one."""
        return getattr(self, "origin", None)


@input_type
class PersonInput:
    """A person, by name, address or both."""

    name: str | None = optional("The full name.")
    email: str | None = optional("A bare address, such as dana@example.com.")
    side: Side | None = optional("By default, worked out from the workspace's users and the deal's contacts.")
    title: str | None = optional("A contact's job title.")

    def to_domain(self) -> people.Person:
        return people.Person(self.name, self.email, self.side or Side.UNKNOWN, self.title)

    def to_contact(self) -> people.Person:
        """Keeps the side UNKNOWN apart from none being given."""
        return people.Contact(self.name, self.email, self.side, self.title) if self.side else self.to_domain()
