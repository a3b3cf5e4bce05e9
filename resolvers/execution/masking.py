"""What a client learns of an error: a refusal whole, and of anything unexpected only an id to report."""

import logging
import secrets
from typing import Any

from graphql import FieldNode, GraphQLError

from domain.common.errors import DomainError
from domain.common.text import storable
from persistence.engine.faults import outage_message, summary

_MOST_CHARACTERS = 2_000  # a message may quote the input, which may be megabytes

log = logging.getLogger(__name__)


def masked(error: Exception, logged: dict[int, str]) -> dict[str, Any]:
    """`logged` holds the ids given in this response: one failed load may fail a thousand fields."""
    shown: dict[str, Any] = {"message": str(error)}
    cause: BaseException | None = error
    if isinstance(error, GraphQLError):
        shown, cause = dict(error.formatted), error.original_error
    if isinstance(cause, DomainError):
        shown["extensions"] = {"code": cause.code.value}
    elif cause and (outage := outage_message(cause)):
        if id(cause) not in logged:
            logged[id(cause)] = ""
            log.warning("A request failed with %s. %s", summary(cause), outage)
        shown |= {"message": outage, "extensions": {"code": "UNAVAILABLE"}}
    elif cause and not _is_in_request(error, cause):
        if id(cause) not in logged:
            logged[id(cause)] = secrets.token_hex(8)
            log.error("Unexpected error %s", logged[id(cause)], exc_info=cause)
        shown["message"] = f"Unexpected error. Its id in the server's log is {logged[id(cause)]}."
        shown["extensions"] = {"code": "INTERNAL", "errorId": logged[id(cause)]}
    return shown | {"message": storable(shown["message"][:_MOST_CHARACTERS])}


def _is_in_request(error: Exception, cause: BaseException) -> bool:
    """Found before any field ran, or in a field's arguments."""
    if isinstance(error, GraphQLError) and error.path is None:
        return True
    return isinstance(cause, GraphQLError) and any(not isinstance(n, FieldNode) for n in cause.nodes or ())
