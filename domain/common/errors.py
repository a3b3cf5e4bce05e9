"""Expected failures. The API returns them as userErrors and the command line prints them."""

from enum import StrEnum
from typing import TypeVar

T = TypeVar("T")


class ErrorCode(StrEnum):
    INVALID = "INVALID"
    NOT_FOUND = "NOT_FOUND"
    FORBIDDEN = "FORBIDDEN"
    CONFLICT = "CONFLICT"
    READ_ONLY = "READ_ONLY"
    LIMIT_EXCEEDED = "LIMIT_EXCEEDED"


class DomainError(Exception):
    """A request that the rules refuse. `field` is the path of the input at fault, in snake case."""

    code: ErrorCode

    def __init__(self, message: str, *field: str) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class Invalid(DomainError):
    code = ErrorCode.INVALID


class NotFound(DomainError):
    code = ErrorCode.NOT_FOUND


class Forbidden(DomainError):
    code = ErrorCode.FORBIDDEN


class Conflict(DomainError):
    code = ErrorCode.CONFLICT


class StaleRevision(Conflict):
    """What is being saved has changed since the writer read it."""


class ReadOnly(DomainError):
    code = ErrorCode.READ_ONLY


class LimitExceeded(DomainError):
    code = ErrorCode.LIMIT_EXCEEDED


def found(thing: T | None, what: str, *field: str) -> T:
    """Returns the thing, or raises NotFound if it is None."""
    if thing is None:
        raise NotFound(f"There is no such {what}.", *field)
    return thing
