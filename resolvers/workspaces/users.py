"""Users."""

from domain.workspaces import users as user_records
from domain.workspaces.users import Role
from resolvers.core.base import Node, doc, object_type


@object_type
class User(Node):
    """Someone, or some system, that signs in to the workspace."""

    name: str = doc("The full name, by which speakers in calls are matched.")
    email: str = doc("Unique in the workspace.")
    role: Role = doc("What they may do.")
    active: bool = doc("False once they can no longer sign in.")

    @staticmethod
    def of(user: user_records.User) -> "User":
        return User(id=user.id, name=user.name, email=user.email, role=user.role, active=user.active)
