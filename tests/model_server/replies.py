"""A script's answer as the API's message, whole or as a stream of events."""

import json
import secrets
from dataclasses import replace

import msgspec

from domain.common.text import estimate_tokens
from tests.model_server.answers import Broken, Call, Say, Stop
from tests.model_server.rules import SIGNED_CALL


def frame(kind, **fields):
    return b"event: %b\ndata: %b\n\n" % (kind.encode(), msgspec.json.encode({"type": kind, **fields}))


def _written(part):
    return part.text if isinstance(part, Say) else part.input_json


def _cut(part, characters):
    kept = _written(part)[:characters]
    return Say(kept) if isinstance(part, Say) else replace(part, input_json=kept)


def _tokens(part):
    return estimate_tokens(getattr(part, "name", "") + _written(part))


class ModelReply:
    def __init__(self, answer, bill, signature, max_tokens, thinking_tokens):
        parts = list(answer.parts if isinstance(answer, Stop | Broken) else answer)
        self.stop_reason = "tool_use" if any(isinstance(part, Call) for part in parts) else "end_turn"
        if isinstance(answer, Stop | Broken):
            self.stop_reason = answer.reason if isinstance(answer, Stop) else None
        if parts and self.stop_reason in (None, "max_tokens"):
            parts[-1] = _cut(parts[-1], len(_written(parts[-1])) // 2)
        self.parts, self.output_tokens = [], min(thinking_tokens, max_tokens)
        for part in parts:
            room = max_tokens - self.output_tokens
            if _tokens(part) > room:
                self.parts.append(_cut(part, len(_written(part)) * room // _tokens(part)))
                self.stop_reason, self.output_tokens = self.stop_reason and "max_tokens", max_tokens
                break
            self.parts.append(part)
            self.output_tokens += _tokens(part)
        self._bill = bill
        self._signature = signature

    def _message(self, content, stop_reason, output_tokens):
        bill = self._bill
        usage = {"input_tokens": bill.uncached, "output_tokens": output_tokens}
        # Null is as valid as zero, and more likely to trip a client.
        usage["cache_read_input_tokens"] = bill.read or None
        usage["cache_creation_input_tokens"] = sum(bill.written.values()) or None
        usage["cache_creation"] = {f"ephemeral_{ttl}_input_tokens": n for ttl, n in bill.written.items()}
        return {
            "id": f"msg_{secrets.token_hex(12)}",
            "type": "message",
            "role": "assistant",
            "model": bill.model,
            "content": content,
            "stop_reason": stop_reason,
            "stop_sequence": None,
            "usage": usage,
        }

    def whole(self):
        content = [{"type": "thinking", "thinking": "", "signature": self._signature}]
        for part in self.parts:
            if isinstance(part, Say):
                content.append({"type": "text", "text": part.text})
            else:
                cut = self.stop_reason == "max_tokens" and part is self.parts[-1]
                content.append(_opening(part) | {"input": {} if cut else json.loads(part.input_json)})
        return self._message(content, self.stop_reason, self.output_tokens)

    def frames(self, delta_characters):
        yield frame("message_start", message=self._message([], None, 1))
        thinking = {"type": "thinking", "thinking": "", "signature": ""}
        yield frame("content_block_start", index=0, content_block=thinking)
        yield frame("ping")
        signed = {"type": "signature_delta", "signature": self._signature}
        yield frame("content_block_delta", index=0, delta=signed)
        yield frame("content_block_stop", index=0)
        for index, part in enumerate(self.parts, 1):
            yield frame("content_block_start", index=index, content_block=_opening(part))
            kind, key = (
                ("text_delta", "text") if isinstance(part, Say) else ("input_json_delta", "partial_json")
            )
            written = _written(part)
            for start in range(0, len(written), delta_characters):
                delta = {"type": kind, key: written[start : start + delta_characters]}
                yield frame("content_block_delta", index=index, delta=delta)
            if self.stop_reason is None and index == len(self.parts):
                return
            yield frame("content_block_stop", index=index)
        if self.stop_reason:
            delta = {"stop_reason": self.stop_reason, "stop_sequence": None}
            yield frame("message_delta", delta=delta, usage={"output_tokens": self.output_tokens})
            yield frame("message_stop")


def _opening(part):
    if isinstance(part, Say):
        return {"type": "text", "text": ""}
    return {"type": "tool_use", "id": SIGNED_CALL + secrets.token_hex(8), "name": part.name, "input": {}}
