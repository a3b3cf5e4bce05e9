"""Uvicorn's HTTP, but with a reply's head and body in one write. A second write wakes the client twice."""

import asyncio
from typing import cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class _HeadWithBody:
    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self.close, self.is_closing = transport, transport.close, transport.is_closing
        self._head: bytes | None = None  # empty once it is sent

    def write(self, data: bytes) -> None:
        # A stated length means that the body follows at once. A stream's head must not wait.
        if self._head is None and b"\r\ncontent-length: " in data:
            self._head = data
            return
        self._transport.writelines((self._head, data) if self._head else (data,))
        self._head = b""


class Http(HttpToolsProtocol):
    def on_headers_complete(self) -> None:
        previous = self.cycle
        super().on_headers_complete()
        if self.cycle is not previous and self.scope["method"] == "POST":
            self.cycle.transport = cast(asyncio.Transport, _HeadWithBody(self.transport))
