"""The log: a line of JSON for each entry, with no token, key or customer text.

An exception's message may quote whatever was being handled, so only its type and its frames are kept.
Dealwright's own messages are written to be safe. Of a library's message only the opening words are kept.
"""

import json
import logging
import re
import sys
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
job_id: ContextVar[str | None] = ContextVar("job_id", default=None)
run_id: ContextVar[str | None] = ContextVar("run_id", default=None)

_OURS = ("app", "resolvers", "persistence", "domain")
_OPENING_WORDS = re.compile(r"[\w .,-]{0,100}")
_MOST_CAUSES = 8


def set_up(level: str = "WARNING") -> None:
    """`level` is for Dealwright's own entries. Libraries log from WARNING up."""
    handler = logging.StreamHandler()
    handler.setFormatter(LogFormatter(as_json=not sys.stderr.isatty()))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("dbos").handlers = [logging.NullHandler()]  # with none, it would add its own
    logging.captureWarnings(True)
    for name in _OURS:
        logging.getLogger(name).setLevel(level)


class LogFormatter(logging.Formatter):
    def __init__(self, as_json: bool = True) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        details: dict[str, Any] = {id.name: id.get() for id in (request_id, job_id, run_id) if id.get()}
        details |= getattr(record, "details", {})
        if record.name.partition(".")[0] in _OURS:
            message = record.getMessage()
        else:
            message = _OPENING_WORDS.findall(str(record.msg))[0].strip()
            details["source"] = f"{record.filename}:{record.lineno}"
        errors = _errors(record.exc_info[1]) if record.exc_info else []
        if self._as_json:
            entry = {"time": at, "level": record.levelname, "logger": record.name, "message": message}
            return json.dumps(entry | details | ({"errors": errors} if errors else {}))
        line = " ".join([at, record.levelname, message, *(f"{k}={v}" for k, v in details.items())])
        return "\n".join([line, *("\n  ".join([error["type"], *error["frames"]]) for error in errors)])


def _errors(error: BaseException | None) -> list[dict[str, Any]]:
    """It, and then what led to it."""
    from persistence.engine.faults import summary

    errors: list[dict[str, Any]] = []
    while error and len(errors) < _MOST_CAUSES:
        frames = traceback.walk_tb(error.__traceback__)
        places = [f"{frame.f_code.co_filename}:{line} {frame.f_code.co_name}" for frame, line in frames]
        errors.append({"type": summary(error), "frames": places})
        inner = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else None
        error = inner or error.__cause__ or error.__context__
    return errors
