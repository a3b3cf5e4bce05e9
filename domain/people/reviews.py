"""Noting whose earlier events must be looked at again, once users or the workspace's domains have changed."""

from collections.abc import Iterable
from dataclasses import dataclass

from domain.people.people import Person, name_key
from domain.workspaces.users import User

UPGRADE = "upgrade"  # the id of the review that a migration leaves for data from the first release


@dataclass(frozen=True, slots=True)
class PeopleReview:
    """Work left for a job. It is stored because a job's own arguments may hold no name or address."""

    id: str
    terms: tuple[str, ...] = ()  # addresses, domains and names' keys
    done_through: str = ""  # the id of the last deal that an upgrade has finished


def search_text(people: Iterable[Person]) -> str:
    """Gives the text in which a review's terms are looked for."""
    return "\n".join(
        filter(None, (term for one in people for term in (one.email, one.name and name_key(one.name))))
    )


def terms_of_change(before: User | None, after: User) -> set[str]:
    """Gives the addresses and names whose side may be another, now that a user is new or has changed."""

    def terms(user: User | None) -> set[str]:
        return {user.email, *user.addresses, name_key(user.name)} if user else set()

    return terms(before) ^ terms(after)
