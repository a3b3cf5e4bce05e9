import json
import logging

from app.logs import LogFormatter

MAIL = "our budget is secret"


def entry(logger, message, *arguments, error=None):
    failure = error and (type(error), error, error.__traceback__)
    return LogFormatter().format(
        logging.LogRecord(logger, logging.ERROR, "x.py", 1, message, arguments, failure)
    )


def test_an_error_keeps_its_types_and_frames_but_no_message():
    try:
        try:
            int(MAIL)
        except ValueError as error:
            raise KeyError(MAIL) from error
    except KeyError as error:
        line = entry("app.agents", "Unexpected error %s", "a1", error=error)
    logged = json.loads(line)
    assert MAIL not in line and logged["message"] == "Unexpected error a1"
    assert [error["type"] for error in logged["errors"]] == ["KeyError", "ValueError"]
    assert "test_logs.py" in logged["errors"][1]["frames"][0]


def test_a_library_keeps_only_its_opening_words():
    for message, *arguments in [
        ("Bad frame %s", MAIL),
        (f"Task failed: {MAIL}",),
        (f"Callback f({MAIL!r})",),
    ]:
        line = entry("asyncio", message, *arguments)
        assert MAIL not in line and json.loads(line)["message"].startswith(message[:8])
