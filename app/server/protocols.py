"""Uvicorn's protocols, with a shorter way for what is sent most."""

import asyncio
import struct
from typing import cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN

SEND_NOW = "dealwright.send_now"  # a socket's ASGI extension

_WHOLE_TEXT, _TWO_BYTE_LENGTH = 0x81, 126
_frame_head = struct.Struct("!BBH").pack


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
    """A reply's head and body go in one write, since a second would wake the client twice."""

    def on_headers_complete(self) -> None:
        previous = self.cycle
        super().on_headers_complete()
        if self.cycle is not previous and self.scope["method"] == "POST":
            self.cycle.transport = cast(asyncio.Transport, _HeadWithBody(self.transport))


class WebSockets(WebSocketsSansIOProtocol):
    """One update may go to thousands of sockets, so it offers a way to send that wakes no task."""

    async def run_asgi(self) -> None:
        self.scope["extensions"][SEND_NOW] = {"send": self._send_now}
        await super().run_asgi()

    def _send_now(self, text: str) -> bool:
        """Says whether it could: the text must be of the usual length, and the client must be keeping up."""
        data = text.encode()
        is_ready = self.conn.state is OPEN and self.writable.is_set() and not self.transport.is_closing()
        if can := is_ready and _TWO_BYTE_LENGTH <= len(data) < 2**16:
            self.transport.write(_frame_head(_WHOLE_TEXT, _TWO_BYTE_LENGTH, len(data)) + data)
        return can
