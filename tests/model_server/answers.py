"""What a script can answer with: a list of parts, or a fault."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Say:
    text: str


@dataclass(frozen=True)
class Call:
    """A tool call whose input is streamed as written, valid JSON or not."""

    name: str
    input_json: str


def call(tool, /, **input):
    return Call(tool, json.dumps(input))


FINISH = (call("finish", summary="Nothing to change."),)

_ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    504: "timeout_error",
    529: "overloaded_error",
}


@dataclass(frozen=True)
class HttpError:
    status: int
    message: str = "A scripted fault."
    retry_after: float | str | None = None
    error_code: str | None = None
    headers: dict = field(default_factory=dict)

    def body(self, request_id):
        error = {"type": _ERROR_TYPES.get(self.status, "api_error"), "message": self.message}
        if self.error_code:
            error["details"] = {"error_code": self.error_code}
        return {"type": "error", "error": error, "request_id": request_id}


OVERLOADED = HttpError(529)
BAD_KEY = HttpError(401, "Invalid API key.")
NO_CREDIT = HttpError(400, "Your credit balance is too low to access the Anthropic API.")
SPEND_LIMIT = HttpError(429, error_code="enforced_spend_limit_reached")


@dataclass(frozen=True)
class Hangup:
    """Closes the connection without a response."""


@dataclass(frozen=True)
class Stop:
    """A whole stream with this stop reason. With `max_tokens`, the last part is cut in half."""

    reason: str
    parts: Sequence = FINISH


@dataclass(frozen=True)
class Broken:
    """A 200 that streams these parts, the last only by half, and then goes wrong as its subclass says."""

    parts: Sequence = FINISH


class StreamError(Broken):
    """Sends `event: error`."""


class Drop(Broken):
    """Closes the connection."""


class Stall(Broken):
    """Says nothing more until the client leaves."""


class PingForever(Broken):
    """Sends only pings until the client leaves."""


class EndEarly(Broken):
    """Ends cleanly, with no `message_delta`."""


@dataclass(frozen=True)
class Garble(Broken):
    """Sends a frame that is no valid event."""

    data: bytes = b"{<html>"


def in_order(*answers):
    """A script that gives these answers one by one, and the last from then on."""
    left = list(answers)
    return lambda request: left.pop(0) if len(left) > 1 else left[0]
