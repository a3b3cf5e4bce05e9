"""Users, and the people on a deal."""

from domain.workspace import people
from domain.workspace.people import Role, Side
from resolvers.core.base import Node, doc, input_type, object_type, optional


@object_type
class User(Node):
    """Someone, or some system, that signs in to the workspace."""

    name: str = doc("The full name, by which speakers in calls are matched.")
    email: str = doc("Unique in the workspace.")
    role: Role = doc("What they may do.")
    active: bool = doc("False once they can no longer sign in.")

    @staticmethod
    def of(user: people.User) -> "User":
        return User(id=user.id, name=user.name, email=user.email, role=user.role, active=user.active)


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
