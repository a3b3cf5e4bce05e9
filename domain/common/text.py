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
    """For text whose writer cannot be asked to mend it: a file's or a model's."""
    return _UNSTORABLE.sub("\ufffd", text)


def required(text: str, what: str, *field: str, most: int = NAME_CHARACTERS) -> str:
    """The text, trimmed, which must not be blank."""
    trimmed = optional(text, what, *field, most=most)
    if trimmed is None:
        raise Invalid(f"{what} cannot be blank.", *field)
    return trimmed


def optional(text: str | None, what: str, *field: str, most: int = NAME_CHARACTERS) -> str | None:
    """The text, trimmed, or None if it is blank."""
    trimmed = (text or "").strip()
    if len(trimmed) > most:
        raise LimitExceeded(f"{what} is over the limit of {most:,} characters.", *field)
    return check_storable(trimmed, *field) or None


def not_null(changes: Mapping[str, Any], *may_be_null: str) -> Mapping[str, Any]:
    """The changes of an update, in which an attribute that is left out stays as it is."""
    for name, value in changes.items():
        if value is None and name not in may_be_null:
            raise Invalid("This cannot be null. Leave it out to keep it as it is.", name)
    return changes


def check_size(size: int, most: int, what: str, *field: str) -> None:
    if size > most:
        raise LimitExceeded(f"{what} is over the limit of {most:,} bytes.", *field)


def estimate_tokens(text: str) -> int:
    """Four bytes a token: near enough for budgets, and needs no tokenizer."""
    return len(text.encode()) // 4 + 1
