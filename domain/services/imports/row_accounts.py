"""The accounts that the rows of a deals file name."""

from collections.abc import Sequence
from dataclasses import replace

from domain.common import text
from domain.common.errors import DomainError
from domain.deals.ordering import name_order
from domain.imports.deal_rows import DealRow
from domain.people.accounts import Account, checked_account
from domain.people.people import derived_id
from domain.services.people.accounts import spread_account
from domain.services.people.linking import store_account
from domain.services.ports.store import Transaction
from domain.workspaces.users import Actor, Role


class RowAccounts:
    """Finds each by its name, or makes it. The transaction must lock the workspace."""

    def __init__(self, tx: Transaction, actor: Actor) -> None:
        self._tx, self._actor = tx, actor
        self._by_name: dict[str, Account] = {}
        self._stored_ids: set[str] = set()

    async def load(self, rows: Sequence[DealRow]) -> None:
        """Call it before the rows' deals are read, since it may give an account of theirs more domains."""
        tx, named = self._tx, [row for row in rows if row.account]
        derived_ids = {self._id_of(row): _name_key(row) for row in named}
        stored = await tx.accounts.find(name_key={_name_key(row) for row in named})
        self._by_name = {name_order(account.name): account for account in reversed(stored)}
        for made in await tx.accounts.find(id=derived_ids.keys()):  # a person may have renamed it
            self._by_name[derived_ids[made.id]] = made
        self._stored_ids = {account.id for account in self._by_name.values()}
        for row in named:
            account, domains = self._by_name.get(_name_key(row)), self._domains_of(row)
            if account and domains and not account.domains and self._actor.user.role is not Role.MEMBER:
                self._by_name[_name_key(row)] = with_domains = replace(account, domains=domains)
                await spread_account(tx, with_domains, account, self._actor)

    def of(self, row: DealRow) -> Account | None:
        if not row.account:
            return None
        if _name_key(row) not in self._by_name:
            name = text.required(row.account, "The account's name")
            self._by_name[_name_key(row)] = Account(self._id_of(row), name, self._domains_of(row))
        account = self._by_name[_name_key(row)]
        if account.id not in self._stored_ids:
            self._stored_ids.add(account.id)
            store_account(self._tx, account)
        return account

    def _id_of(self, row: DealRow) -> str:
        return derived_id("account", self._tx.config.workspace.id, "named", _name_key(row))

    def _domains_of(self, row: DealRow) -> tuple[str, ...]:
        """Leaves out what cannot be a buyer's own domain, since a CRM's website column holds all sorts."""
        workspace = self._tx.config.workspace
        try:
            return checked_account(Account("", "Account", row.account_domains), workspace).domains
        except DomainError:
            return ()


def _name_key(row: DealRow) -> str:
    return name_order(" ".join((row.account or "").split()))
