"""Finding and editing accounts."""

import strawberry

from domain.common import text
from domain.deals.ordering import name_order
from domain.services.people.accounts import readable_account, save_account
from domain.workspaces import access
from persistence.queries.accounts import account_count, account_page
from persistence.queries.pages import encode_cursor
from resolvers.core.base import (
    Payload,
    arguments,
    doc,
    given,
    input_type,
    mutation,
    object_type,
    omittable,
    optional,
    resolver,
)
from resolvers.core.connections import Connection, checked_size, connection_of
from resolvers.core.context import Context, Info
from resolvers.core.nodes import finds
from resolvers.people.accounts import Account


@input_type
class SaveAccountInput:
    """A new or changed account. What is omitted stays as it is."""

    id: strawberry.ID | None = optional("The account to change. Without it, one is created.")
    name: str | None = omittable("For display.")
    domains: list[str] | None = omittable("All of its email domains. Their subdomains count too.")


@object_type
class AccountPayload(Payload):
    """An account after a change."""

    account: Account | None = doc("Null on failure.", default=None)


async def _account_by_id(context: Context, id: str) -> Account | None:
    async with context.backend.ports.store.read(context.actor.workspace_id) as reader:
        account = await readable_account(reader, context.actor, id)
    return Account.of(account) if account else None


finds("account", _account_by_id)


@strawberry.type
class Query:
    @resolver
    async def account(self, info: Info, id: strawberry.ID) -> Account | None:
        """An account, unless all of its deals are hidden from the caller."""
        return await _account_by_id(info.context, id)

    @resolver
    @arguments(search="Words that its name or a domain holds.")
    async def accounts(
        self, info: Info, search: str | None = None, first: int = 50, after: str | None = None
    ) -> Connection[Account]:
        """The accounts that the caller may read, by name."""
        context, words = info.context, (text.optional(search, "The search") or "").split()
        wanted = (
            context.backend.store.database,
            context.config,
            access.only_team(context.actor, context.config),
            words,
        )
        return connection_of(
            await account_page(*wanted, checked_size(context, first) + 1, after),
            first,
            after,
            Account.of,
            lambda account: encode_cursor([name_order(account.name), account.id]),
            lambda: account_count(*wanted),
        )


@strawberry.type
class Mutation:
    @mutation
    async def save_account(self, info: Info, input: SaveAccountInput) -> AccountPayload:
        """Creates an account, or changes it on all of its deals. For ADMIN, INTEGRATION, and a MEMBER who
        works on all of those."""
        return AccountPayload(
            account=Account.of(await info.context.call(save_account, input.id, given(input, "id")))
        )
