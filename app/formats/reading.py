"""What the readers share."""

import hashlib
import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator

from domain.common.errors import DomainError, Invalid
from domain.common.limits import MB
from domain.common.text import NAME_CHARACTERS, storable
from domain.imports.imports import ImportProblem, ReadOutcome
from domain.people.people import Person, checked_email

MOST_BYTES = 100 * MB  # of what is held in memory at once: a message, or a file that is not an mbox

_LINE_END = re.compile("\r{1,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_log = logging.getLogger(__name__)


def guarded(location: str, outcomes: Iterator[ReadOutcome]) -> Iterator[ReadOutcome]:
    """A failure becomes a Problem, so that the rest of an import goes on."""
    try:
        yield from outcomes
    except DomainError as refusal:
        yield ImportProblem(location, storable(refusal.message))
    except Exception as error:  # the parsing libraries raise many kinds on damaged input
        _log.debug("Could not read %s", location, exc_info=True)
        yield ImportProblem(
            location, storable(f"It could not be read ({type(error).__name__}: {error})."[:500])
        )


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Short texts fit many code pages equally well, so only the usual three are tried.
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False).best()
    if text is None:
        raise Invalid("The text is not in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(text)


def tidy(text: str) -> str:
    """Storable text with one kind of line end and of space."""
    text = _LINE_END.sub("\n", storable(text))
    return text.replace("\ufeff", "").replace("\u200b", "").replace("\xa0", " ").replace("\u202f", " ")


def joined(lines: Iterable[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip()


def one_line(text: str | None) -> str | None:
    """A name or a subject, cut to the length that is stored."""
    return " ".join(storable(text or "").split())[:NAME_CHARACTERS].rstrip() or None


def person(name: str | None, address: str | None = None) -> Person:
    try:
        email = checked_email(address or "")
    except DomainError:
        email = None
    name = one_line((name or "").strip(" \t\"'«»“”*,;"))
    return Person(None if name and name.lower() == email else name, email)


def distinct(people: Iterable[Person]) -> tuple[Person, ...]:
    found: dict[str, Person] = {}
    for one in people:
        key = one.email or (one.name or "").casefold()
        if key and not (key in found and found[key].name):
            found[key] = one
    return tuple(found.values())


def content_id(*parts: str) -> str:
    """The same for the same words, however they were wrapped or encoded."""
    words = "\0".join(" ".join(part.split()) for part in parts)
    return "sha256:" + hashlib.sha256(storable(unicodedata.normalize("NFC", words)).encode()).hexdigest()[:32]


def given_id(text: str) -> str:
    return storable(text) if len(text) <= 250 else content_id(text)
