"""Whose side a person is on."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from domain.people.people import Person, Side
from domain.workspaces.users import User
from domain.workspaces.workspaces import Workspace

_PUBLIC_MAIL = re.compile(
    r"(gmail|googlemail|outlook|hotmail|live|msn|yahoo|ymail|rocketmail|aol|icloud|gmx|yandex|protonmail"
    r"|fastmail|zohomail|tutanota)\.(com?\.)?[a-z]{2,3}"
    r"|(me|mac|mail|email|hey|zoho|tuta|qq|163|126|sina|foxmail|naver|rediffmail|btinternet|sky|bigpond)\.com"
    r"|(comcast|verizon|att|sbcglobal|bellsouth|cox|charter|daum|hanmail|laposte|ukr)\.net"
    r"|(web|t-online|freenet|posteo)\.de|(orange|free|wanadoo|sfr)\.fr|(libero|virgilio)\.it"
    r"|(mail|bk|inbox|list|rambler)\.ru|(proton|pm)\.me|(wp|onet|o2)\.pl|(uol|bol)\.com\.br"
    r"|mailbox\.org|bluewin\.ch|seznam\.cz|(shaw|sympatico)\.ca|rogers\.com"
    r"|(duck|hushmail|tutamail|ntlworld|virginmedia|aliyun|139|sohu|kakao|nate|aim|privaterelay\.appleid)\.com"
    r"|(earthlink|optonline|talktalk|yeah|telus)\.net|(telenet|skynet)\.be|(ziggo|xs4all)\.nl|interia\.pl"
    r"|(optusnet\.com|bigpond\.net)\.au|xtra\.co\.nz|(tuta\.io|ya\.ru|mail\.de|tiscali\.it|abv\.bg)"
)


def company_domain(email: str | None) -> str | None:
    """The address's domain, unless anyone can get an address there."""
    domain = (email or "").rpartition("@")[2].lower()
    return None if not domain or _PUBLIC_MAIL.fullmatch(domain) else domain


def identify(
    person: Person, workspace: Workspace, users: Iterable[User], contacts: Sequence[Person]
) -> Person:
    """The person with a side, and with the name or address that a user or contact supplies."""
    known = [Person(user.name, user.email, Side.SELLER) for user in users]
    known += [replace(contact, side=_contact_side(contact)) for contact in contacts]
    matches = [other for other in known if person.is_same(other)]
    matches = [other for other in matches if person.email and other.email == person.email][:1] or matches
    # Two people may share a name. Only an address, or a side that is given, tells them apart.
    matches = [other for other in matches if person.email or person.side in (Side.UNKNOWN, other.side)]
    match = matches[0] if len({other.side for other in matches}) == 1 else None
    if match and len({other.email for other in matches}) == 1:
        person = replace(person, name=person.name or match.name, email=person.email or match.email)
    if person.side is not Side.UNKNOWN:
        return person
    domain = company_domain(person.email)
    if domain in workspace.domains:
        return replace(person, side=Side.SELLER)
    if match:
        return replace(person, side=match.side)
    if domain and any(company_domain(c.email) == domain and _contact_side(c) is Side.BUYER for c in contacts):
        return replace(person, side=Side.BUYER)
    return person


def _contact_side(contact: Person) -> Side:
    return Side.BUYER if contact.side is Side.UNKNOWN else contact.side
