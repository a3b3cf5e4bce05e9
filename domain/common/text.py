"""Checks on text that people and models give us."""

import re
from collections.abc import Mapping
from typing import Any

from domain.common.errors import Invalid, LimitExceeded

NAME_CHARACTERS = 300

# PostgreSQL cannot store NUL, and UTF-8 cannot hold half a surrogate pair.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def check_storable(text: str, *field: str) -> str:
    if match := _UNSTORABLE.search(text):
        raise Invalid(f"Text cannot hold the character U+{ord(match[0]):04X}.", *field)
    return text


def storable(text: str) -> str:
    """Replaces the characters that cannot be stored, in a file's or a model's text that nobody can mend."""
    return _UNSTORABLE.sub("\ufffd", text)


def required(text: str, what: str, *field: str, most: int = NAME_CHARACTERS) -> str:
    """Returns the text trimmed, and refuses it if it is blank or too long."""
    trimmed = optional(text, what, *field, most=most)
    if trimmed is None:
        raise Invalid(f"{what} cannot be blank.", *field)
    return trimmed


def optional(text: str | None, what: str, *field: str, most: int = NAME_CHARACTERS) -> str | None:
    """Returns the text trimmed, or None if it is blank, and refuses it if it is too long."""
    trimmed = (text or "").strip()
    if len(trimmed) > most:
        raise LimitExceeded(f"{what} is over the limit of {most:,} characters.", *field)
    return check_storable(trimmed, *field) or None


def shortened(text: str, most: int) -> str:
    """Cuts a text to at most so many characters, after a whole word, and marks the cut."""
    if len(text) <= most:
        return text
    words = text[:most].rsplit(maxsplit=1) if not text[most - 1].isspace() else [text[:most]]
    return f"{words[0][: most - 1].rstrip()}…"


def not_null(changes: Mapping[str, Any], *may_be_null: str) -> Mapping[str, Any]:
    """Refuses an update that sets an attribute to null, unless it is one of `may_be_null`."""
    for name, value in changes.items():
        if value is None and name not in may_be_null:
            raise Invalid("This cannot be null. Leave it out to keep it as it is.", name)
    return changes


def check_size(size: int, most: int, what: str, *field: str) -> None:
    if size > most:
        raise LimitExceeded(f"{what} is over the limit of {most:,} bytes.", *field)


def estimate_tokens(text: str) -> int:
    """Estimates tokens at 13 for every 40 bytes, which is about what Claude's tokenizer gives for English."""
    return len(text.encode()) * 13 // 40 + 1
