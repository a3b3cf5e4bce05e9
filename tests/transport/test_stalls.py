"""Clients that stop sending or reading are cut off, and slow or quiet ones are not."""

import asyncio
import gc
import json
import socket
import tracemalloc
from contextlib import asynccontextmanager, suppress

import pytest

from domain.common.limits import MB
from tests.support.client import eventually
from tests.support.in_process import announce, serving
from tests.transport.test_subscriptions import connected, event_stream, follow, members, next_update

STALL = 0.6
VIEWER = b'{"query": "{ viewer { role } }"}'
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n"
UPGRADE = (
    b"GET /graphql HTTP/1.1\r\nHost: here\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    b"Sec-WebSocket-Protocol: graphql-transport-ws\r\n\r\n"
)


def head(team, length, path="/graphql", type_="application/json", accept="*/*"):
    """A POST's head, with the token both as the API and as the console take it."""
    return (
        f"POST {path} HTTP/1.1\r\nHost: here\r\nAuthorization: Bearer {team.token}\r\nAccept: {accept}\r\n"
        f"Cookie: dealwright={team.token}\r\nSec-Fetch-Site: same-origin\r\n"
        f"Content-Type: {type_}\r\nContent-Length: {length}\r\n\r\n"
    ).encode()


def half_an_upload(team, size):
    part = b'--b\r\nContent-Disposition: form-data; name="content"\r\n\r\n'
    return head(team, size + 1_000, "/", "multipart/form-data; boundary=b") + part + b"x" * size


def half_a_frame(size):
    return b"\x81\xff" + (size + 1).to_bytes(8) + bytes(4) + b"x" * size


@asynccontextmanager
async def raw(team, sent=b""):
    """A connection with a small receive buffer, so that the kernel hides little of what is not read."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)
    client.connect(("127.0.0.1", int(team.server.url.rpartition(":")[2])))
    reader, writer = await asyncio.open_connection(sock=client)
    try:
        writer.write(sent)
        await writer.drain()
        yield reader, writer
    finally:
        writer.transport.abort()


async def until_closed(reader):
    received = bytearray()
    async with asyncio.timeout(20):
        with suppress(ConnectionResetError):
            while chunk := await reader.read(MB):
                received += chunk
    return received


@pytest.fixture
async def served(server, http):
    async with serving(server, http, stall_seconds=STALL) as both:
        yield both


async def test_a_client_that_stops_sending_is_cut_off(served, caplog):
    _, team = served
    form = "application/x-www-form-urlencoded"
    stalls = {
        "nothing": b"",
        "half a header": HEALTH[:-8],
        "half a body": head(team, 100) + b"{",
        "half a form": head(team, 100, "/", form) + b"op=",
        "half a sign-in": head(team, 100, "/sign-in", form) + b"token=",
        "half an upload": half_an_upload(team, 100),
        "half a second request": HEALTH + HEALTH[:-8],
        "half a handshake": UPGRADE[:-8],
    }

    async def stall(sent):
        async with raw(team, sent) as (reader, _):
            return bytes(await until_closed(reader))[:12]

    answers = dict(zip(stalls, await asyncio.gather(*map(stall, stalls.values())), strict=True))
    assert answers == dict.fromkeys(stalls, b"") | {"half a second request": b"HTTP/1.1 200"}
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


async def test_a_kept_connection_is_cut_off_in_a_later_request(served):
    async with raw(served[1], HEALTH) as (reader, writer):
        await reader.readuntil(b"}")
        writer.write(HEALTH[:-8])
        assert await until_closed(reader) == b""


@pytest.mark.parametrize("kind", ["api", "upload", "socket"])
async def test_what_a_stalled_client_sent_is_freed(served, kind):
    _, team = served

    async def stall():
        async with raw(team, UPGRADE if kind == "socket" else b"") as (reader, writer):
            if kind == "socket":
                await reader.readuntil(b"\r\n\r\n")
                writer.write(half_a_frame(33 * MB))
            elif kind == "upload":
                writer.write(half_an_upload(team, 33 * MB))
            else:
                writer.write(head(team, 34 * MB) + b" " * 33 * MB)
            await until_closed(reader)

    async def is_freed():
        return tracemalloc.get_traced_memory()[0] < 10 * MB

    gc.disable()  # an idle server makes too few objects to start the collector
    tracemalloc.start()
    try:
        await stall()
        await eventually(is_freed, 10)
    finally:
        tracemalloc.stop()
        gc.enable()


async def test_a_response_is_dropped_only_if_it_is_not_read(served):
    _, team = served
    await team.write_document("notes.md", "x" * 900_000)
    copies = " ".join(f"a{number}: content" for number in range(16))
    body = json.dumps({"query": f'{{ playbooks {{ document(path: "notes.md") {{ {copies} }} }} }}'}).encode()
    request = head(team, len(body)) + body
    async with raw(team, request) as (idle, _), raw(team, request) as (slow, _):
        await idle.readuntil(b"\r\n\r\n")
        for _ in range(72):
            await slow.readexactly(200_000)
            await asyncio.sleep(STALL / 20)
        assert len(await until_closed(idle)) < 14_400_000


async def test_a_stream_that_is_not_read_is_cut_off(served):
    app, team = served
    deal, body = await team.new_deal(), b'{"query": "subscription { agentRuns { message } }"}'
    async with raw(team, head(team, len(body), accept="text/event-stream") + body):
        await members(1)
        await announce(app, team.workspace_id, deal, *["x" * 100_000] * 70)
        await members(0)


async def test_a_slow_upload_and_quiet_subscriptions_live_on(served):
    app, team = served
    deal = await team.new_deal()
    async with connected(team) as websocket, event_stream(team) as lines:
        await follow(websocket, team)
        await members(2)
        async with raw(team, head(team, len(VIEWER))) as (reader, writer):
            for byte in VIEWER:
                await asyncio.sleep(STALL / 10)
                writer.write(bytes([byte]))
            assert b"ADMIN" in await reader.readuntil(b"}}}")
        await announce(app, team.workspace_id, deal, "Hello")
        assert (await next_update(websocket))["message"] == "Hello"
        assert "Hello" in await anext(lines)


@pytest.mark.parametrize(
    ("path", "type_", "body", "status"),
    [
        ("/graphql", "application/json", VIEWER, b"401"),
        ("/", "application/x-www-form-urlencoded", b"op=CreateDeal&name=Late", b"403"),
    ],
    ids=["api", "console"],
)
async def test_a_late_body_is_refused_if_its_user_was_deactivated_meanwhile(team, path, type_, body, status):
    admin = await team.new_user("ADMIN")
    expecting = head(admin, len(body), path, type_)[:-2] + b"Expect: 100-continue\r\n\r\n"
    async with raw(team, expecting) as (reader, writer):
        assert b"100 Continue" in await reader.readuntil(b"\r\n\r\n")  # so it has been signed in
        await team.do("updateUser", id=admin.user_id, active=False)
        writer.write(body)
        assert (await reader.readline()).split()[1] == status
    assert (await team.query("{ deals { totalCount } }"))["deals"]["totalCount"] == 0
