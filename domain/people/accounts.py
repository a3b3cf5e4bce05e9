"""Accounts: the companies that buy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.common import text
from domain.common.errors import Invalid
from domain.people.domains import checked_company_domains, is_at, shared_domain
from domain.people.people import Contact, ContactOrigin, Side, derived_id
from domain.workspaces.workspaces import Workspace


@dataclass(frozen=True, slots=True)
class Account:
    id: str
    name: str
    domains: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class AccountDomain:
    """An entry in the index of accounts by their domains."""

    account_id: str
    domain: str


def inferred_account(workspace_id: str, domain: str) -> Account:
    """Makes the account for a domain that no named account has."""
    return Account(derived_id("account", workspace_id, domain), domain, (domain,))


def is_placeholder(account: Account) -> bool:
    """Says whether an account holds nothing that a person or the CRM would have to give again."""
    return not account.domains or account.domains == (account.name,)


def checked_account(account: Account, workspace: Workspace) -> Account:
    domains = checked_company_domains(account.domains, "an account's")
    if own := next((domain for domain in domains if is_at(f"@{domain}", workspace.domains)), None):
        raise Invalid(f"{own} is the workspace's own domain.", "domains")
    return replace(account, name=text.required(account.name, "The account's name", "name"), domains=domains)


def inferred_domain(contacts: Sequence[Contact]) -> str | None:
    """Returns the company domain that a deal's buyers share. An agent's guess at a contact does not count.

    Where they share none, it is that of the event by which a person showed who the buyer is.
    """
    buyers = [one for one in contacts if one.side is Side.BUYER and one.origin is not ContactOrigin.AGENT]
    from_events = (one.email for one in buyers if one.origin is ContactOrigin.AT_ACCOUNT)
    return shared_domain(one.email for one in buyers) or shared_domain(from_events)
