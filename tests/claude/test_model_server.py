"""Other tests trust this server to refuse what the API refuses and to bill as it bills."""

import asyncio
import copy
import json

import anthropic
import httpx2
import pytest

from tests.model_server import OVERLOADED, EndEarly, ModelServer, Say, Stop, call, in_order

MARK = {"cache_control": {"type": "ephemeral"}}
HOUR = {"cache_control": {"type": "ephemeral", "ttl": "1h"}}
HEADERS = {"x-api-key": ModelServer.api_key, "anthropic-version": "2023-06-01"}


def text(words, **more):
    return {"type": "text", "text": words, **more}


def thousand(letter, **more):
    """A block of 1,000 tokens."""
    return text(letter * 3075, **more)


def user(*blocks):
    return {"role": "user", "content": list(blocks)}


def body(*blocks, **more):
    messages = [user(*blocks or [text("Hello.")])]
    return {"model": "claude-sonnet-5-6", "max_tokens": 100, "messages": messages, **more}


def closed(**properties):
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    return schema | {"required": list(properties)}


def tool(schema, name="tool", **more):
    return {"name": name, "input_schema": schema, **more}


def strict(*schemas):
    return body(tools=[tool(schema, f"tool{n}", strict=True) for n, schema in enumerate(schemas)])


def optionals(count):
    return closed(**{f"p{n}": {"type": "string"} for n in range(count)}) | {"required": []}


def unions(count):
    kinds = [{"type": ["string", "null"]}, {"anyOf": [{"type": "string"}, {"type": "null"}]}]
    return closed(**{f"p{n}": kinds[n % 2] for n in range(count)})


def after_call(*messages):
    asked = {"role": "assistant", "content": [{"type": "tool_use", "id": "one", "name": "tool", "input": {}}]}
    return body(messages=[user(text("Hello.")), asked, *messages])


def result(call_id):
    return {"type": "tool_result", "tool_use_id": call_id, "content": "Done."}


@pytest.fixture(scope="module")
def post(model_server):
    with httpx2.Client(base_url=model_server.url, trust_env=False) as client:
        yield lambda sent, headers=HEADERS: client.post("/v1/messages", json=sent, headers=headers)


@pytest.fixture
def billed(model, post):
    """Sends a request, and gives its uncached, written and read tokens."""

    def send(*blocks, **more):
        usage = post(body(*blocks, **more)).raise_for_status().json()["usage"]
        keys = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
        return tuple(usage[key] or 0 for key in keys)

    return send


REFUSED = [
    *(({k: v for k, v in body().items() if k != key}, f"missing ['{key}']") for key in body()),
    *((body(**{key: 1}), f"{key} is not supported") for key in ("temperature", "top_p", "top_k")),
    (body(colour="red"), "unknown key"),
    (body(text("Hello.", colour="red")), "unknown key"),
    (body(max_tokens=128_001), "out of range"),
    (body(messages=[]), "messages is empty"),
    (body(messages=[7]), "wrong shape"),
    (body(thinking={"type": "enabled", "budget_tokens": 1024}), "thinking budget"),
    (body(tool_choice={"type": "any"}), "forced tool_choice"),
    (body(tool_choice={"type": "tool", "name": "tool"}), "forced tool_choice"),
    (body(messages=[user(text("Hello.")), {"role": "assistant", "content": "Well,"}]), "prefill"),
    (body(text("")), "blank"),
    (body(text(" \n")), "blank"),
    (body(system=[text(" ")]), "blank"),
    (after_call(user(text("Go on."))), "no tool_result"),
    (after_call(user(text("Here:"), result("one"))), "after text"),
    (after_call(user(result("one"), result("two"))), "unknown id"),
    (after_call(user(result("one"), result("one"))), "unknown id"),
    (body(tools=[tool(closed(), "a tool")]), "tool name"),
    (body(tools=[tool(closed(), "t" * 65)]), "tool name"),
    (body(tools=[tool(closed()), tool(closed())]), "repeated"),
    (body(tools=[tool(closed(outer=closed(**{"a key": {}})))]), "property key"),
    (body(tools=[tool({"type": "array"})]), "root schema"),
    (strict({"type": "object"}), "open"),
    (strict(closed(list={"type": "array", "items": {"type": "object"}})), "open"),
    (strict(closed(a={"$ref": "#"})), "recursive"),
    (
        strict(closed(a={"$ref": "#/$defs/A"}) | {"$defs": {"A": closed(a={"$ref": "#/$defs/A"})}}),
        "recursive",
    ),
    (strict(closed(a={"oneOf": [{"type": "string"}]})), "oneOf"),
    (strict(closed(a={"type": "integer", "minimum": 1})), "minimum"),
    (strict(closed(a={"type": "string", "maxLength": 9})), "maxLength"),
    (strict(closed(a={"type": "string", "x-label": "A"})), "x-label"),
    (strict(*[closed()] * 21), "20 tools"),
    (strict(optionals(12), optionals(13)), "24 optional"),
    (strict(unions(8), unions(9)), "16 unions"),
    (body(*[text("a", **MARK)] * 5), "four cache"),
    (body(*[text("a", **MARK)] * 4, text("b"), **MARK), "four cache"),
    (body(text("a", **MARK), text("b", **HOUR)), "follows a 5m"),
]


@pytest.mark.parametrize(("sent", "reason"), REFUSED, ids=[reason for _, reason in REFUSED])
def test_refused(model, post, sent, reason):
    response = post(sent)
    assert response.status_code == 400
    [rejection] = model.rejected
    assert reason in rejection.reason
    assert response.json() == {
        "type": "error",
        "error": {"type": "invalid_request_error", "message": rejection.reason},
        "request_id": response.headers["request-id"],
    }
    assert model.requests == []


@pytest.mark.parametrize(
    "sent",
    [
        after_call(user(result("one"), text("Go on."))),
        body(*[text("a", **MARK)] * 4, system="Be brief.", tool_choice={"type": "auto"}),
        body(tools=[tool({"type": "object", "properties": {"a": {"minimum": 1}}}, "t" * 64)]),
        strict(optionals(24), unions(16), *[closed()] * 18),
        strict(closed(a={"$ref": "#/$defs/A"}, b={"$ref": "#/$defs/A"}) | {"$defs": {"A": closed()}}),
    ],
)
def test_accepted_at_the_limit(model, post, sent):
    assert post(sent).status_code == 200


def test_key_version_and_model_are_checked(model, post):
    assert post(body(), HEADERS | {"x-api-key": "wrong"}).status_code == 401
    assert post(body(), {"x-api-key": model.api_key}).status_code == 400
    assert post(body(model="claude-nobody")).status_code == 404


@pytest.mark.parametrize(
    "edit",
    [
        lambda sent: sent["messages"][1]["content"][0].update(thinking="Hmm."),
        lambda sent: sent["messages"][1]["content"][0].update(signature="forged"),
        lambda sent: sent["messages"][1]["content"].pop(0),
        lambda sent: sent["messages"][0]["content"][0].update(text="Goodbye."),
        lambda sent: sent["tools"][0].update(description="New."),
        lambda sent: sent.update(system="Be long."),
    ],
)
def test_history_is_append_only(model, post, edit):
    sent = body(text("Hello.", **MARK), system="Be brief.", tools=[tool(closed())])
    content = post(sent).json()["content"]
    sent["messages"] = [
        user(text("Hello.")),  # a cache marker may move
        {"role": "assistant", "content": content},
        user(result(content[1]["id"])),
    ]
    assert post(sent).status_code == 200
    edited = copy.deepcopy(sent)
    edit(edited)
    assert post(edited).status_code == 400
    assert "thinking block" in model.rejected[0].reason


def test_a_hit_is_an_exact_prefix_of_the_same_model(model, billed):
    assert billed(thousand("a"), thousand("b", **MARK), thousand("c")) == (1000, 2000, 0)
    assert billed(thousand("a"), thousand("b"), thousand("d", **MARK)) == (0, 1000, 2000)
    assert billed(thousand("a"), thousand("b")) == (2000, 0, 0)
    assert billed(thousand("a"), thousand("x", **MARK)) == (0, 2000, 0)  # no breakpoint was ever on the first
    assert billed(thousand("a"), thousand("b", **MARK), model="claude-opus-5-6") == (0, 2000, 0)
    assert billed(thousand("a"), thousand("b", **MARK), system="Hi") == (0, 2001, 0)
    model.clear_cache()
    assert billed(thousand("a"), thousand("b", **MARK)) == (0, 2000, 0)


def test_automatic_caching_marks_the_last_block(billed):
    assert billed(thousand("a"), **MARK) == (0, 1000, 0)
    assert billed(thousand("a"), thousand("b"), **MARK) == (0, 1000, 1000)


@pytest.mark.parametrize(("blocks_later", "read"), [(20, 1000), (21, 0)])
def test_lookback(billed, blocks_later, read):
    billed(thousand("a", **MARK))
    assert billed(thousand("a"), *[text("b")] * blocks_later, **MARK)[2] == read


def test_a_small_prefix_is_not_cached(billed):
    assert billed(text("a" * 1572, **MARK)) == (511, 0, 0)
    assert billed(text("a" * 1573, **MARK)) == (0, 512, 0)


@pytest.mark.parametrize(("mark", "seconds", "dollars"), [(MARK, 300, 0.0025), (HOUR, 3600, 0.004)])
def test_an_entry_lives_from_its_last_use(model, billed, mark, seconds, dollars):
    reads = []
    for wait in (0, seconds * 0.7, seconds * 0.7, seconds):
        model.advance(wait)
        reads.append(billed(thousand("a", **mark))[2])
    assert reads == [0, 1000, 1000, 0]
    assert [r.input_cost_usd for r in model.requests[:2]] == pytest.approx([dollars, 0.0001])


def test_an_error_costs_and_caches_nothing(model, post, billed):
    model.script = in_order(OVERLOADED, [Say("Hi.")])
    assert post(body(thousand("a", **MARK))).status_code == 529
    assert billed(thousand("a", **MARK)) == (0, 1000, 0)
    assert model.usage == model.requests[1].usage


async def test_thousands_are_held_at_once_and_none_reads_an_unbegun_write(model):
    gate = model.gate()

    async def held(_):
        await gate.wait()
        return [Say("Hi.")]

    async def send():
        reader, writer = await asyncio.open_connection("127.0.0.1", httpx2.URL(model.url).port)
        content = json.dumps(body(thousand("a", **MARK)))
        head = "".join(f"{k}: {v}\r\n" for k, v in (HEADERS | {"content-length": len(content)}).items())
        writer.write(f"POST /v1/messages HTTP/1.1\r\n{head}\r\n{content}".encode())
        status = await reader.readline()
        writer.close()
        return status.split()[1]

    model.script = held
    calls = asyncio.gather(*(send() for _ in range(2000)))
    await gate.reached(2000)
    gate.open()
    assert set(await calls) == {b"200"}
    assert (model.most_at_once, model.usage.cache_read_tokens) == (2000, 0)


@pytest.mark.parametrize(
    ("answer", "stop_reason", "kept"),
    [
        (lambda parts: parts, "tool_use", {"name": "a", "content": "b" * 60}),
        (EndEarly, None, {"name": "a"}),
        (lambda parts: Stop("max_tokens", parts), "max_tokens", {"name": "a"}),
    ],
)
def test_the_sdks_own_accumulator_reads_the_stream(model, answer, stop_reason, kept):
    model.script = lambda _: answer([Say("Hi."), call("write_document", name="a", content="b" * 60)])
    with (
        anthropic.Anthropic(api_key=model.api_key, base_url=model.url) as client,
        client.messages.stream(**body()) as stream,
    ):
        message = stream.get_final_message()
        thinking, said, called = message.content
        assert (thinking.thinking, said.text, called.input) == ("", "Hi.", kept)
        assert message.stop_reason == stop_reason
        model.script = lambda _: [Say("Bye.")]
        history = [*body()["messages"], message.to_param(), user(result(called.id))]
        assert client.messages.create(**body(messages=history)).stop_reason == "end_turn"


def test_a_script_that_raises_fails_the_test():
    with pytest.raises(ZeroDivisionError), ModelServer() as model:
        model.script = lambda _: 1 / 0
        response = httpx2.post(f"{model.url}/v1/messages", json=body(), headers=HEADERS, trust_env=False)
    assert response.status_code == 400
