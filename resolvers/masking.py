"""What a client learns of an error: a refusal whole, and of anything unexpected only an id to report."""

import logging
import secrets

from graphql import GraphQLError

from domain.errors import Refusal

log = logging.getLogger(__name__)


def mask(error: GraphQLError) -> None:
    """Changes the error in place. Errors in the request itself have no other cause, and stay."""
    cause = error.original_error
    if isinstance(cause, Refusal):
        error.extensions = {"code": cause.code.value}
    elif cause is not None and error.path is not None and not isinstance(cause, GraphQLError):
        error_id = secrets.token_hex(8)
        log.error("Unexpected error %s", error_id, exc_info=cause)
        error.message = f"Unexpected error. Its id in the server's log is {error_id}."
        error.extensions = {"code": "INTERNAL", "errorId": error_id}
        error.original_error = None
