"""What a workspace's settings and users may be changed to."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from domain.common import text
from domain.common.errors import Conflict, Invalid, LimitExceeded, found
from domain.common.moments import zone_named
from domain.deals.values import currency_code
from domain.people.people import checked_email
from domain.people.sides import company_domain
from domain.workspaces.config import Config
from domain.workspaces.users import Role, User
from domain.workspaces.workspaces import Workspace

MOST_DOMAINS = 100

_DOMAIN = re.compile(r"[\w-]+(\.[\w-]+)+")


def revised_workspace(config: Config, changes: Mapping[str, Any]) -> Workspace:
    budget = changes.get("daily_budget_usd", config.workspace.daily_budget_usd)
    if budget is not None and not 0 <= budget < math.inf:
        raise Invalid("The daily budget must be zero or more.", "daily_budget_usd")
    others = {name: value for name, value in changes.items() if name != "daily_budget_usd"}
    new = replace(config.workspace, **text.not_null(others), daily_budget_usd=budget)
    playbook = found(config.playbooks.get(new.default_playbook_id), "playbook", "default_playbook_id")
    if playbook.record.user_id:
        raise Invalid("The default playbook must be a shared one.", "default_playbook_id")
    currency = currency_code(new.currency)
    if currency is None:
        raise Invalid(f"{new.currency!r:.80} is not a currency code such as EUR.", "currency")
    return replace(
        new,
        name=text.required(new.name, "The workspace's name", "name"),
        domains=_checked_domains(new.domains),
        timezone=_checked_timezone(new.timezone),
        currency=currency,
        default_model=text.required(new.default_model, "The model", "default_model"),
    )


def checked_user(config: Config, user: User) -> User:
    """Validates a new or changed user, and returns the record to store."""
    user = replace(
        user, name=text.required(user.name, "The name", "name"), email=checked_email(user.email, "email")
    )
    others = [other for other in config.users.values() if other.id != user.id]
    if any(other.email == user.email for other in others):
        raise Conflict(f"{user.email} is a user already.", "email")
    if not any(someone.role is Role.ADMIN and someone.active for someone in (user, *others)):
        raise Conflict(f"{user.name} is the last active ADMIN. Make someone else one first.")
    return user


def _checked_domains(given: Iterable[str]) -> tuple[str, ...]:
    domains = tuple(dict.fromkeys(text.required(d, "A domain", "domains").lower().lstrip("@") for d in given))
    if len(domains) > MOST_DOMAINS:
        raise LimitExceeded(f"A workspace has at most {MOST_DOMAINS} domains.", "domains")
    for domain in domains:
        if not _DOMAIN.fullmatch(domain):
            raise Invalid(f"{domain!r} is not a domain such as example.com.", "domains")
        if company_domain(f"@{domain}") is None:
            raise Invalid(f"Anyone can get an address at {domain}, so it cannot be the team's.", "domains")
    return domains


def _checked_timezone(given: str) -> str:
    if (zone := zone_named(given)) is None:
        raise Invalid(f"{given!r:.80} is not a time zone such as Europe/Berlin.", "timezone")
    return zone
