"""Mail domains: which belong to a company, and which lie within another."""

import re
from collections.abc import Collection, Iterable

from domain.common import text
from domain.common.errors import Invalid, LimitExceeded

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
    """Returns the address's domain, unless anyone can get an address there."""
    domain = (email or "").rpartition("@")[2].lower()
    return None if not domain or _PUBLIC_MAIL.fullmatch(domain) else domain


MOST_DOMAINS = 100


_REGISTRY = re.compile(r"(?:com?|org|net|ac|gov|edu|or|ne)\.[a-z]{2}")  # such as co.uk
_DOMAIN = re.compile(r"[\w-]+(\.[\w-]+)+")


def parent_domains(domain: str) -> list[str]:
    """Lists a domain and those that it is a subdomain of: eu.acme.com and acme.com."""
    domains = [domain]
    while "." in (domain := domain.partition(".")[2]):
        domains.append(domain)
    return domains


def is_at(email: str | None, domains: Collection[str]) -> bool:
    """Says whether an address is at one of the domains, or at a subdomain of one."""
    domain = email.rpartition("@")[2] if email and domains else ""
    while domain and domain not in domains:
        domain = domain.partition(".")[2]
    return bool(domain)


def shared_domain(emails: Iterable[str | None]) -> str | None:
    """Returns the one company domain that the addresses share, leaving aside those at public mail."""
    domains = {domain for email in emails if (domain := company_domain(email))}
    shortest = min(domains, key=len, default=None)
    return shortest if all(shortest in parent_domains(domain) for domain in domains) else None


def checked_domain(given: str, *field: str) -> str:
    domain = text.required(given, "A domain", *field).lower().lstrip("@")
    if not _DOMAIN.fullmatch(domain):
        raise Invalid(f"{domain!r} is not a domain such as example.com.", *field)
    return domain


def checked_company_domains(given: Iterable[str], whose: str) -> tuple[str, ...]:
    domains = tuple(dict.fromkeys(checked_domain(domain, "domains") for domain in given))
    if len(domains) > MOST_DOMAINS:
        raise LimitExceeded(f"There are at most {MOST_DOMAINS} domains.", "domains")
    for domain in domains:
        if company_domain(f"@{domain}") is None or _REGISTRY.fullmatch(domain):
            raise Invalid(f"Anyone can get an address at {domain}, so it cannot be {whose}.", "domains")
    return domains
