"""The server. It writes HTTP itself, because the faults include what a web framework will not do."""

import asyncio
import contextlib
import inspect
import resource
import secrets
import threading
from concurrent.futures import Future
from dataclasses import dataclass

import msgspec

from domain.runs.runs import Usage
from tests.model_server import answers
from tests.model_server.answers import HttpError
from tests.model_server.billing import CONTEXT_TOKENS, OUTPUT_TOKENS, PRICES, Cache
from tests.model_server.providers import as_anthropic
from tests.model_server.replies import ModelReply, frame
from tests.model_server.request import ModelRequest, signature
from tests.model_server.rules import Rejected, checked_positions, require

_COUNT_TOKENS = "/v1/messages/count_tokens"
_LARGEST_BODY_BYTES = 32_000_000
_OPEN_FILES = 8192  # both ends of some thousands of connections


class Gate:
    """Holds scripts until a test lets them go. Any thread may use it."""

    def __init__(self, loop):
        self.arrived = 0
        self._loop = loop
        self._opened = asyncio.Event()

    async def wait(self):
        self.arrived += 1
        await self._opened.wait()

    def open(self):
        self._loop.call_soon_threadsafe(self._opened.set)

    async def reached(self, count=1, timeout=30):
        """For the test: returns once so many scripts have come to the gate."""
        async with asyncio.timeout(timeout):
            while self.arrived < count:  # noqa: ASYNC110 (the count changes in another thread)
                await asyncio.sleep(0.005)


@dataclass(frozen=True)
class Rejection:
    reason: str
    status: int = 400


class ModelServer:
    """Runs on its own thread and event loop, as do its scripts. A script that raises gets its client a 400,
    and the exception is raised again when the server's `with` block ends."""

    api_key = "test-key-not-real"

    def __init__(self):
        self._cache = Cache()
        self._gates = []
        self._script_errors = []
        self._in_flight = 0
        self.reset()

    def reset(self):
        """Back to the default script, with no history and a cold cache. Opens every gate."""
        self.script = lambda request: answers.FINISH
        self.requests = []
        self.rejected = []
        self.most_at_once = 0
        self.workspace_id = None  # if set, the key spans workspaces, and each request must name this one
        self.delta_characters = 24
        self.thinking_tokens = 0  # of each reply: never shown, but billed and counted against max_tokens
        self.models = {model: {"lifecycle": "active"} for model in PRICES}  # id -> what the listing says
        self.clear_cache()
        while self._gates:
            self._gates.pop().open()

    def gate(self):
        self._gates.append(gate := Gate(self._loop))
        return gate

    def clear_cache(self):
        self._cache.clear()

    def advance(self, seconds):
        """Moves the cache's clock."""
        self._cache.skipped_seconds += seconds

    @property
    def usage(self):
        return sum((request.usage for request in self.requests), Usage())

    def __enter__(self):
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (min(_OPEN_FILES, hard) if hard > 0 else _OPEN_FILES, hard)
            )
        port = Future()
        self._thread = threading.Thread(target=asyncio.run, args=(self._serve(port),), daemon=True)
        self._thread.start()
        self.url = f"http://127.0.0.1:{port.result(30)}"
        return self

    def __exit__(self, kind, error, traceback):
        self._gates.clear()
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(30)
        if self._script_errors and error is None:
            raise self._script_errors[0]

    async def _serve(self, port):
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._connection, "127.0.0.1", 0, backlog=4096, limit=2**20)
        port.set_result(server.sockets[0].getsockname()[1])
        await self._stopping.wait()
        server.close()  # asyncio.run then cancels the connections

    async def _connection(self, reader, writer):
        gone = (ConnectionError, asyncio.IncompleteReadError, asyncio.CancelledError)
        with contextlib.closing(writer), contextlib.suppress(*gone):
            while not writer.is_closing():
                start, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
                headers = {k.lower(): v.strip() for k, _, v in (line.partition(":") for line in lines)}
                content = await reader.readexactly(int(headers.get("content-length", 0)))
                method, target, _ = start.split()
                await self._handle((method, target.partition("?")[0]), headers, content, reader, writer)
                await writer.drain()

    async def _handle(self, route, headers, content, reader, writer):
        key = headers.get("x-api-key") or headers.get("authorization", "").removeprefix("Bearer ")
        if key != self.api_key:
            return self._reject(writer, "the API key is invalid", 401)
        method, path = route
        if "anthropic-version" not in headers and not path.startswith("/vertex/"):
            return self._reject(writer, "the anthropic-version header is missing")
        if self.workspace_id and headers.get("anthropic-workspace-id") != self.workspace_id:
            return self._reject(writer, "anthropic-workspace-id is required with this key")
        if route == ("GET", "/v1/models"):
            return _send_json(writer, 200, self._listing())
        if method != "POST":
            return self._reject(writer, "there is no such route", 404)
        if len(content) > _LARGEST_BODY_BYTES:
            return self._reject(writer, "the request is too large", 413)
        try:
            body = msgspec.json.decode(content)
            require(isinstance(body, dict), "the body must be an object")
            path, body = as_anthropic(path, body)
            if path not in ("/v1/messages", _COUNT_TOKENS):
                return self._reject(writer, "there is no such route", 404)
            positions = checked_positions(body | {"max_tokens": 1} if path == _COUNT_TOKENS else body)
        except (Rejected, msgspec.DecodeError) as error:
            return self._reject(writer, str(error))
        if body["model"] not in self.models:
            return self._reject(writer, f"model: {body['model']}", 404)
        if path == _COUNT_TOKENS:
            return _send_json(writer, 200, {"input_tokens": positions[-1].tokens})
        bill, signed = self._cache.bill(body, positions), signature(positions[-1].digest, "")
        request = ModelRequest(body, headers, bill.usage(), bill.usage().cost_usd)
        self.requests.append(request)
        self._in_flight += 1
        self.most_at_once = max(self.most_at_once, self._in_flight)
        try:
            return await self._answer(request, bill, signed, reader, writer)
        finally:
            self._in_flight -= 1

    async def _answer(self, request, bill, signed, reader, writer):
        try:
            answer = self.script(request)
            if inspect.isawaitable(answer):
                answer = await answer
            if not isinstance(answer, HttpError | answers.Hangup):
                reply = ModelReply(answer, bill, signed, request.body["max_tokens"], self.thinking_tokens)
                streamed = request.body.get("stream")
                payload = b"".join(reply.frames(self.delta_characters)) if streamed else reply.whole()
        except Exception as error:
            self._script_errors.append(error)
            answer = HttpError(400, f"The test's script raised {error!r}")
        if isinstance(answer, HttpError | answers.Hangup):
            request.usage, request.input_cost_usd = Usage(), 0.0
            return _send_error(writer, answer) if isinstance(answer, HttpError) else writer.close()
        request.usage = bill.usage(reply.output_tokens)
        self._cache.store(bill)
        if streamed:
            return await _send_stream(reader, writer, payload, answer)
        return writer.close() if isinstance(answer, answers.Broken) else _send_json(writer, 200, payload)

    def _reject(self, writer, reason, status=400):
        self.rejected.append(Rejection(reason, status))
        _send_error(writer, HttpError(status, reason))

    def _listing(self):
        common = {"type": "model", "created_at": "2026-01-01T00:00:00Z"}
        common |= {"max_input_tokens": CONTEXT_TOKENS, "max_tokens": OUTPUT_TOKENS}
        data = [{"id": model, "display_name": model, **common, **more} for model, more in self.models.items()]
        ids = list(self.models) or [None]
        return {"data": data, "has_more": False, "first_id": ids[0], "last_id": ids[-1]}


def _head(status, headers):
    lines = [f"HTTP/1.1 {status} Scripted", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode()


def _chunk(data):
    return b"%x\r\n%b\r\n" % (len(data), data)


def _send_json(writer, status, value, headers=None):
    content = msgspec.json.encode(value)
    headers = {"content-type": "application/json", "content-length": len(content), **(headers or {})}
    writer.write(_head(status, headers) + content)


def _send_error(writer, error):
    headers = {"request-id": f"req_{secrets.token_hex(12)}", **error.headers}
    if error.retry_after is not None:
        headers["retry-after"] = error.retry_after
    _send_json(writer, error.status, error.body(headers["request-id"]), headers)


async def _send_stream(reader, writer, frames, answer):
    head = _head(200, {"content-type": "text/event-stream", "transfer-encoding": "chunked"})
    writer.write(head + _chunk(frames))
    match answer:
        case answers.Drop():
            return writer.close()
        case answers.Stall():
            await reader.read()
            return writer.close()
        case answers.PingForever():
            while not (reader.at_eof() or writer.is_closing()):
                writer.write(_chunk(frame("ping")))
                await asyncio.sleep(0.02)
            return writer.close()
        case answers.StreamError():
            writer.write(_chunk(frame("error", error={"type": "overloaded_error", "message": "Overloaded"})))
        case answers.Garble():
            writer.write(_chunk(b"event: content_block_delta\ndata: %b\n\n" % answer.data))
    return writer.write(_chunk(b""))
