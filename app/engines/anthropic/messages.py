"""The Messages API's wire format: a conversation as a request, and a stream of events as a message."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from domain.agents.conversation import CALL_A_TOOL
from domain.common.text import estimate_tokens, storable
from domain.runs.runs import Prompt, Reply, ToolCall, ToolResult, Turn, Usage

Json = dict[str, Any]

# Far above any real call, and low enough that sums of tokens and of their cost fit a 64-bit column.
_MOST_TOKENS = 10**10
_BREAKPOINT = {"type": "ephemeral"}
# For each kind of delta: where its piece is, and the key of the block that the pieces make up.
_DELTAS = {
    "text_delta": ("text", "text"),
    "thinking_delta": ("thinking", "thinking"),
    "signature_delta": ("signature", "signature"),
    "input_json_delta": ("partial_json", "input"),
}


def conversation(prompt: Prompt, tools: Sequence[Json], turns: Sequence[Turn]) -> Json:
    """Builds a request's tools, system text and messages, with the four cache breakpoints that the API allows.

    The system text's serves every deal. The last timeline block's serves the other agents of the run. The
    one before it serves the next event, whose request may have changed that last block. Most agents take
    one turn, so the brief is cached, at a premium, only once there is a second.
    """
    system, timeline = _texts(prompt.system), _texts(*prompt.timeline)
    messages: list[Json] = [{"role": "user", "content": timeline + _texts(prompt.brief)}]
    results: list[Json] = []
    for turn in turns:
        results = [_result(result) for result in turn.results] or _texts(CALL_A_TOOL)
        if turn.reply.blocks:  # a weak model may say nothing at all, and no message may be empty
            messages.append({"role": "assistant", "content": list(turn.reply.blocks)})
        messages.append({"role": "user", "content": results})
    for block in system + timeline[-2:] + results[-1:]:
        block["cache_control"] = _BREAKPOINT
    parts = {"tools": list(tools), "system": system, "messages": messages}
    return {key: part for key, part in parts.items() if part}


def _texts(*texts: str) -> list[Json]:
    """Makes a block of each text that is not blank, as the API refuses a blank one."""
    return [{"type": "text", "text": text} for text in texts if text and not text.isspace()]


def _result(result: ToolResult) -> Json:
    return {
        "type": "tool_result",
        "tool_use_id": result.call_id,
        "content": result.text if result.text.strip() else "(empty)",
        "is_error": result.refused,
    }


class Unreadable(Exception):
    """An event lacks the shape that its type promises."""


class Message:
    """Gathers one attempt's events. The SDK's accumulator builds a model of every event and parses a tool's
    whole input again at every delta; this joins the pieces once."""

    def __init__(
        self, price: Callable[[Usage], float | None], on_text: Callable[[str], None] | None = None
    ) -> None:
        self.stop_reason: str | None = None
        self.shown = False  # whether `on_text` has had any of it
        self._price = price
        self._on_text = on_text
        self._counts: dict[str, int] | None = None
        self._has_final_count = False
        self._blocks: dict[int, Json] = {}
        self._pieces: dict[tuple[int, str], list[str]] = {}

    def add(self, event: Any) -> None:
        try:
            text = self._read(event)
        except (AttributeError, KeyError, TypeError) as error:
            raise Unreadable from error
        if text and self._on_text:
            self.shown = True
            self._on_text(text)

    def _read(self, event: Json) -> str | None:
        """Takes in an event and returns its new text, if any. Unknown kinds of event and delta are passed over."""
        match event["type"]:
            case "content_block_delta" if event["delta"]["type"] in _DELTAS:
                source, key = _DELTAS[event["delta"]["type"]]
                piece = storable(event["delta"][source])
                self._pieces.setdefault((event["index"], key), []).append(piece)
                return piece if key == "text" else None
            case "content_block_start":
                self._blocks[event["index"]] = event["content_block"]
            case "message_start":
                self._count(event["message"].get("usage"))
            case "message_delta":
                self.stop_reason = event["delta"].get("stop_reason")
                self._has_final_count |= "output_tokens" in self._count(event.get("usage"))
        return None

    def _count(self, usage: Json | None) -> dict[str, int]:
        """Keeps and returns an event's running totals. One that is null or no count leaves the last standing."""
        counts = {name: n for name, given in (usage or {}).items() if (n := _token_count(given)) is not None}
        self._counts = (self._counts or {}) | counts
        return counts

    def usage(self) -> Usage:
        if self._counts is None:
            return Usage()
        output = self._counts.get("output_tokens", 0)
        if self.stop_reason is None or not self._has_final_count:
            written = ("".join(pieces) for (_, key), pieces in self._pieces.items() if key != "signature")
            output = max(output, estimate_tokens("".join(written)))
        usage = Usage(
            input_tokens=self._counts.get("input_tokens", 0),
            cache_write_tokens=self._counts.get("cache_creation_input_tokens", 0),
            cache_read_tokens=self._counts.get("cache_read_input_tokens", 0),
            output_tokens=output,
            model_calls=1,
        )
        return replace(usage, cost_usd=self._price(usage))

    @property
    def begun(self) -> bool:
        return self._counts is not None

    @property
    def has_calls(self) -> bool:
        return any(block["type"] == "tool_use" for block in self._blocks.values())

    def reply(self, usage: Usage) -> Reply:
        blocks, calls = [], []
        for index, start in self._blocks.items():
            block = dict(start)
            for key in ("text", "thinking", "signature"):
                if (index, key) in self._pieces:
                    block[key] = (block.get(key) or "") + "".join(self._pieces[index, key])
            if block["type"] == "tool_use":
                given = _input("".join(self._pieces.get((index, "input"), ())), block.get("input", {}))
                # Input that is no object is answered as a bad call, but the history may hold only objects.
                block["input"] = given if isinstance(given, dict) else {}
                calls.append(ToolCall(block["id"], block["name"], given))
            if block["type"] != "text" or block["text"].strip():  # the API would refuse its own blank block
                blocks.append(block)
        text = "".join(block["text"] for block in blocks if block["type"] == "text")
        return Reply(tuple(calls), text, tuple(blocks), usage)


def _token_count(given: Any) -> int | None:
    """Reads a reported number as a whole count of tokens, or as None if it cannot be one."""
    if isinstance(given, bool) or not isinstance(given, int | float) or not given >= 0:  # NaN is not >= 0
        return None
    return math.ceil(min(given, _MOST_TOKENS))


def _input(streamed: str, initial: Any) -> Any:
    try:
        return msgspec.json.decode(streamed) if streamed else initial
    except (msgspec.DecodeError, RecursionError):
        return streamed
