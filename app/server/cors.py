"""Which other sites' pages may call the API from a browser."""

from collections.abc import Sequence

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp


def cors(inner: ASGIApp, origins: Sequence[str]) -> ASGIApp:
    """They must send a token. Credentials are not allowed, so the console's cookie is of no use to them."""
    if not origins:
        return inner
    return CORSMiddleware(
        inner,
        allow_origins=origins,
        allow_methods=("GET", "POST"),
        allow_headers=("*",),
        expose_headers=("Retry-After",),
    )
