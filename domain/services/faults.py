"""Reporting an error that is a mistake of ours. Its message may quote a customer, so users get only an id."""

import logging
import secrets
from dataclasses import dataclass

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class LoggedError:
    id: str

    @property
    def message(self) -> str:
        return f"Unexpected error. Its id in the server's log is {self.id}."


def report_unexpected(error: BaseException) -> LoggedError:
    logged = LoggedError(secrets.token_hex(8))
    log.error("Unexpected error %s", logged.id, exc_info=error)
    return logged
