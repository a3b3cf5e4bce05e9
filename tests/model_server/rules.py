"""The requests that the API answers with 400."""

import re
from collections import Counter

from tests.model_server.billing import CONTEXT_TOKENS, OUTPUT_TOKENS, TTL_SECONDS, breakpoints_of
from tests.model_server.request import blocks_of, positions_of, signature

SIGNED_CALL = "toolu_signed_"  # starts the id of each call that this server made after a thinking block

_NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")
_REQUIRED = {"model", "max_tokens", "messages"}
_OPTIONAL = {
    *("cache_control", "container", "diagnostics", "inference_geo", "metadata", "output_config", "speed"),
    *("service_tier", "stop_sequences", "stream", "system", "thinking", "tool_choice", "tools"),
}
_EFFORTS = (None, "low", "medium", "high", "xhigh", "max")
_TOOL_KEYS = {"description", "strict", "type", "cache_control", "input_examples", "eager_input_streaming"}
# For each type of block: who may send it, its required keys and its optional ones.
_BLOCKS = {
    "text": ({"system", "user", "assistant", "tool_result"}, {"text"}, {"cache_control", "citations"}),
    "thinking": ({"assistant"}, {"thinking", "signature"}, set()),
    "tool_use": ({"assistant"}, {"id", "name", "input"}, {"cache_control", "caller", "toolset_name"}),
    "tool_result": ({"user"}, {"tool_use_id"}, {"cache_control", "content", "is_error"}),
}
_STRICT_KEYWORDS = {
    *("type", "properties", "required", "additionalProperties", "items", "enum", "const", "anyOf", "allOf"),
    *("$ref", "$defs", "definitions", "description", "title", "default", "format", "pattern"),
}
_STRICT_LIMITS = {"tools": 20, "optional properties": 24, "unions": 16}


class Rejected(Exception):
    pass


def require(condition, reason):
    if not condition:
        raise Rejected(reason)


def checked_positions(body):
    """The prompt's positions, if the request breaks no rule."""
    try:
        _check_parameters(body)
        _check_tools(body.get("tools", ()))
        _check_blocks(body.get("system"), "system")
        _check_messages(body["messages"])
        positions = positions_of(body)
        _check_signatures(positions)
        _check_breakpoints(body, positions)
    except (AttributeError, KeyError, TypeError) as error:
        raise Rejected(f"a value has the wrong shape: {error!r}") from error
    require(positions[-1].tokens <= CONTEXT_TOKENS, "the prompt is too long")
    return positions


def _check_keys(value, required, optional, where):
    require(not (missing := required - value.keys()), f"{where}: missing {sorted(missing)}")
    require(not (unknown := value.keys() - required - optional), f"{where}: unknown key {sorted(unknown)}")


def _check_parameters(body):
    for key in ("temperature", "top_p", "top_k"):
        require(key not in body, f"{key} is not supported")
    _check_keys(body, _REQUIRED, _OPTIONAL, "request")
    require(isinstance(body["model"], str), "model must be a string")
    require(type(body["max_tokens"]) is int, "max_tokens must be an integer")
    require(1 <= body["max_tokens"] <= OUTPUT_TOKENS, "max_tokens is out of range")
    require("budget_tokens" not in body.get("thinking", {}), "a thinking budget is not supported")
    _check_keys(body.get("output_config", {}), set(), {"effort", "format"}, "output_config")
    require(body.get("output_config", {}).get("effort") in _EFFORTS, "the effort is unknown")
    choice = body.get("tool_choice", {"type": "auto"})
    require(choice["type"] in ("auto", "none"), "a forced tool_choice is not supported")


def _check_blocks(content, sender):
    for block in blocks_of(content):
        senders, required, optional = _BLOCKS.get(block["type"], ((), None, None))
        require(sender in senders, f"{sender} cannot hold a block of type {block['type']}")
        _check_keys(block, required | {"type"}, optional, block["type"])
        if block["type"] == "text":
            require(block["text"].strip(), "a text block is blank")
        elif block["type"] == "tool_use":
            require(isinstance(block["input"], dict), "a tool_use's input must be an object")
        elif block["type"] == "tool_result":
            _check_blocks(block.get("content"), "tool_result")


def _check_messages(messages):
    require(messages, "messages is empty")
    unanswered, ids = [], set()
    for message in messages:
        _check_keys(message, {"role", "content"}, set(), "message")
        require(message["role"] in ("user", "assistant"), "a message has an unknown role")
        _check_blocks(message["content"], message["role"])
        blocks = blocks_of(message["content"])
        require(blocks, "a message is empty")
        results = [block for block in blocks if block["type"] == "tool_result"]
        require(blocks[: len(results)] == results, "a tool_result comes after text")
        for result in results:
            require(result["tool_use_id"] in unanswered, "a tool_result is for an unknown id")
            unanswered.remove(result["tool_use_id"])
        require(not unanswered, "a tool_use has no tool_result in the next message")
        unanswered = [block["id"] for block in blocks if block["type"] == "tool_use"]
        for call_id in unanswered:
            require(call_id not in ids, "a tool_use id is repeated")
            ids.add(call_id)
            signed = call_id.startswith(SIGNED_CALL)
            require(not signed or blocks[0]["type"] == "thinking", "a thinking block was removed")
    require(messages[-1]["role"] == "user", "an assistant prefill is not supported")


def _check_signatures(positions):
    before = ""
    for position in positions:
        block = position.block
        if block.get("type") == "thinking":
            intact = block["signature"] == signature(before, block["thinking"])
            require(intact, "a thinking block, or something before it, has changed")
        before = position.digest


def _check_breakpoints(body, positions):
    markers = [position.marker for position in positions] + [body.get("cache_control")]
    for marker in filter(None, markers):
        known = marker.get("type") == "ephemeral" and marker.get("ttl", "5m") in TTL_SECONDS
        require(known, "a cache_control is invalid")
    ttls = [TTL_SECONDS[ttl] for ttl in breakpoints_of(body, positions).values()]
    require(len(ttls) <= 4, "there are more than four cache breakpoints")
    require(ttls == sorted(ttls, reverse=True), "a 1h cache breakpoint follows a 5m one")


def _check_tools(tools):
    counts = Counter()
    for tool in tools:
        _check_keys(tool, {"name", "input_schema"}, _TOOL_KEYS, "tool")
        require(_NAME.fullmatch(tool["name"]), f"invalid tool name {tool['name']!r}")
        root = tool["input_schema"]
        require(root.get("type") == "object", "a tool's root schema must be an object")
        for schema in _schemas(root):
            for key in schema.get("properties", ()):
                require(_NAME.fullmatch(key), f"invalid property key {key!r}")
        if tool.get("strict"):
            counts["tools"] += 1
            _check_strict(root, counts)
    require(len({tool["name"] for tool in tools}) == len(tools), "a tool name is repeated")
    for what, most in _STRICT_LIMITS.items():
        require(counts[what] <= most, f"strict: more than {most} {what}")


def _schemas(schema):
    """The schema and every one written inside it."""
    if not isinstance(schema, dict):
        return
    yield schema
    inner = [schema.get("items"), schema.get("additionalProperties")]
    inner += [part for key in ("anyOf", "allOf", "oneOf") for part in schema.get(key, ())]
    inner += [part for key in ("properties", "$defs", "definitions") for part in schema.get(key, {}).values()]
    for part in inner:
        yield from _schemas(part)


def _check_strict(root, counts):
    for schema in _schemas(root):
        unsupported = schema.keys() - _STRICT_KEYWORDS
        require(not unsupported, f"strict: unsupported keyword {sorted(unsupported)}")
        kind = schema.get("type")
        if "object" in (kind if isinstance(kind, list) else [kind]):
            require(schema.get("additionalProperties") is False, "strict: an object is open")
        counts["optional properties"] += len(schema.get("properties", {}).keys() - schema.get("required", ()))
        counts["unions"] += "anyOf" in schema or isinstance(kind, list)
    _check_references(root, root, ())


def _check_references(schema, root, trail):
    for reference in (part["$ref"] for part in _schemas(schema) if "$ref" in part):
        require(reference not in trail, "strict: a schema is recursive")
        target = root
        for step in reference.split("/")[1:]:
            target = target[step]
        _check_references(target, root, (*trail, reference))
