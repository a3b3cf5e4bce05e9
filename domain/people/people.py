"""Workspaces, their users, and the people who take part in a deal."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from domain.common.caches import sized_cache
from domain.common.errors import Invalid
from domain.common.limits import MB
from domain.common.text import optional, required


class Side(StrEnum):
    BUYER = "BUYER"
    SELLER = "SELLER"
    UNKNOWN = "UNKNOWN"


@dataclass(frozen=True, slots=True)
class Person:
    """UNKNOWN in an input means that no side was given."""

    name: str | None = None
    email: str | None = None
    side: Side = Side.UNKNOWN
    title: str | None = None

    @property
    def label(self) -> str:
        return self.name or self.email or "Unknown"

    def is_same(self, other: "Person") -> bool:
        """Addresses decide where both have one; calls often give only names."""
        if self.email and other.email:
            return self.email == other.email
        return name_key(self.label) == name_key(other.label)


_AFFILIATION = re.compile(r" ?[(\[|].*| [-–—@] .*|, ?(?:jr|sr|ii|iii|ph\.?d|md|mba|cpa|esq|pmp)\.?$")
_ACCENTS = re.compile("[\u0300-\u036f]")


@sized_cache(2 * MB)
def name_key(name: str) -> str:
    """The same for "Dana Ruiz", "RUIZ, Dana" and "Dana Ruíz (Acme)", as call tools write them."""
    if "@" in name and " " not in name:
        return name.casefold()
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    bare = _AFFILIATION.sub("", plain)
    # What follows a first name alone may be all that tells two people apart.
    last, _, first = (bare if " " in bare.strip() else plain).partition(",")
    return " ".join(f"{first} {last}".split())


_ADDRESS = re.compile(r"[^@\s<>]+@[^@\s<>]+")


def checked_email(email: str, *field: str) -> str:
    address = required(email, "An email address", *field).lower()
    if not _ADDRESS.fullmatch(address):
        raise Invalid(f"{email!r} is not an email address such as name@example.com.", *field)
    return address


def checked_person(person: Person, *field: str) -> Person:
    email = checked_email(person.email, *field, "email") if person.email else None
    name = optional(person.name, "A name", *field, "name")
    return Person(name, email, person.side, optional(person.title, "A title", *field, "title"))
