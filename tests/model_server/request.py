"""A request as a script sees it, and as the flat list of blocks that the cache and signatures work on."""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property

import msgspec

from domain.common.text import estimate_tokens
from domain.runs.runs import Usage

_AGENT = re.compile(r'<agent_document name="([^"]*)"')


def blocks_of(content):
    """Content may be a list of blocks, or a string that stands for one."""
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def text_of(block):
    if block["type"] == "tool_result":
        return "\n".join(map(text_of, blocks_of(block.get("content"))))
    return block.get("text", "")


@dataclass(frozen=True, slots=True)
class Position:
    """The prompt up to and including one block."""

    block: dict
    digest: str  # cache markers are no part of it
    tokens: int
    marker: dict | None


def positions_of(body):
    placed = [("tools", tool) for tool in body.get("tools", ())]
    placed += [("system", block) for block in blocks_of(body.get("system"))]
    for number, message in enumerate(body["messages"]):
        placed += [(f"{number} {message['role']}", block) for block in blocks_of(message["content"])]
    positions, digest, tokens = [], hashlib.sha256(), 0
    for place, block in placed:
        bare = {key: value for key, value in block.items() if key != "cache_control" and value is not None}
        encoded = msgspec.json.encode(bare, order="sorted")
        digest.update(place.encode() + encoded)
        if place == "tools" or block["type"] == "tool_use":
            tokens += estimate_tokens(encoded.decode())
        else:
            tokens += estimate_tokens(block.get("thinking") or text_of(block))
        positions.append(Position(block, digest.hexdigest(), tokens, block.get("cache_control")))
    return positions


def signature(digest_before, thinking):
    return hashlib.sha256((digest_before + thinking).encode()).hexdigest()


@dataclass(eq=False)
class ModelRequest:
    """`usage` holds the input while the script runs. It gains the output once the script has answered, or
    becomes zero if the answer is an HTTP error. `input_cost_usd` is the input's share of its cost."""

    body: dict
    headers: dict
    usage: Usage
    input_cost_usd: float

    def __repr__(self):
        return f"ModelRequest(agent={self.agent!r}, turn={self.turn}, usage={self.usage})"

    def _texts(self, messages):
        contents = [self.body.get("system"), *(message["content"] for message in messages)]
        return [text for content in contents for block in blocks_of(content) if (text := text_of(block))]

    @property
    def text(self):
        """The system text and the text of every message, tool results included."""
        return "\n".join(self._texts(self.body["messages"]))

    @property
    def turn(self):
        return sum(message["role"] == "assistant" for message in self.body["messages"])

    @property
    def results(self):
        """(text, is_error) of each tool result in the last message."""
        blocks = blocks_of(self.body["messages"][-1]["content"])
        return [(text_of(b), bool(b.get("is_error"))) for b in blocks if b["type"] == "tool_result"]

    @cached_property
    def agent(self):
        for text in reversed(self._texts(self.body["messages"][:1])):
            if match := _AGENT.search(text):
                return match[1]
        return None
