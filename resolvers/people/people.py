"""Users, and the people on a deal."""

from domain.people import people
from domain.people.people import Side
from resolvers.core.base import doc, input_type, object_type, optional


@object_type
class Person:
    """A contact, or someone who takes part in an event."""

    name: str | None = doc("If known.")
    email: str | None = doc("In lower case, if known.")
    side: Side = doc("Only a BUYER's words count as buyer evidence.")
    title: str | None = doc("A contact's job title.")


@input_type
class PersonInput:
    """A person, by name, address or both."""

    name: str | None = optional("The full name.")
    email: str | None = optional("A bare address, such as dana@example.com.")
    side: Side | None = optional("By default, worked out from the workspace's users and the deal's contacts.")
    title: str | None = optional("A contact's job title.")

    def to_domain(self) -> people.Person:
        return people.Person(self.name, self.email, self.side or Side.UNKNOWN, self.title)
