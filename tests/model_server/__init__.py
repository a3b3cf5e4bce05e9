"""A strict, scriptable Messages API server on loopback, for the real SDK to talk to.

    with ModelServer() as model:
        model.script = lambda request: [Say("Done."), call("finish", summary="ok")]
        ...  # give the SDK model.url and model.api_key

A script, sync or async, gets a `ModelRequest` and returns a list of `call(...)` and `Say(...)`, or a fault.
"""

from tests.model_server.answers import (
    BAD_KEY,
    NO_CREDIT,
    OVERLOADED,
    SPEND_LIMIT,
    Call,
    Drop,
    EndEarly,
    Garble,
    Hangup,
    HttpError,
    PingForever,
    Say,
    Stall,
    Stop,
    StreamError,
    call,
    in_order,
)
from tests.model_server.request import ModelRequest
from tests.model_server.server import Gate, ModelServer

__all__ = [
    "BAD_KEY",
    "NO_CREDIT",
    "OVERLOADED",
    "SPEND_LIMIT",
    "Call",
    "Drop",
    "EndEarly",
    "Garble",
    "Gate",
    "Hangup",
    "HttpError",
    "ModelRequest",
    "ModelServer",
    "PingForever",
    "Say",
    "Stall",
    "Stop",
    "StreamError",
    "call",
    "in_order",
]
