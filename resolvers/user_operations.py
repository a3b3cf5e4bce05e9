"""Users."""

import strawberry

from domain.people import Role
from domain.services.workspaces import create_user
from resolvers.base import Payload, doc, input_type, mutation, object_type, resolver
from resolvers.context import Info
from resolvers.people import User


@input_type
class CreateUserInput:
    """A new user of the caller's workspace."""

    name: str = doc("The full name, as it appears in calls.")
    email: str = doc("Unique in the workspace.")
    role: Role = doc("What they may do.")


@object_type
class CreateUserPayload(Payload):
    """A new user and their first token."""

    user: User | None = doc("Null on failure.", default=None)
    token: str | None = doc("Shown once.", default=None)


@strawberry.type
class Query:
    @resolver
    def viewer(self, info: Info) -> User:
        """The caller."""
        return User.of(info.context.actor.user)


@strawberry.type
class Mutation:
    @mutation
    async def create_user(self, info: Info, input: CreateUserInput) -> CreateUserPayload:
        """Creates a user with a token. For ADMIN."""
        user, token = await info.context.call(create_user, input.name, input.email, input.role)
        return CreateUserPayload(user=User.of(user), token=token)
