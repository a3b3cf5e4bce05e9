"""The usual design, well cached: an orchestrator model calls the agents, which read the timeline and use tools.

It is as good as we could make it. Its agents share one cached prefix of tools, system text and timeline. They get
Dealwright's own instructions, markup and tools, less `finish`, and do the same work. The orchestrator sees only the
new event, and calls all the agents in one turn. Only an agent's working turn thinks.
"""

from collections.abc import Sequence
from datetime import UTC
from typing import Any

import anthropic

from benchmarks.cost_workload import thinking, work
from domain.agents.markup import event_markup
from domain.runs.event_batches import EventBatch, cut_to_budget
from domain.timeline.events import Event
from tests.model_server import ModelRequest, ModelServer, Say, call

Json = dict[str, Any]

TIMELINE_TOKENS = 200_000  # past which it too drops the oldest events, in steps
_CACHED = {"cache_control": {"type": "ephemeral"}}
_RUN_AGENT = {
    "name": "run_agent",
    "description": "Run one agent on this deal.",
    "input_schema": {"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]},
}


async def handle_event(
    model: ModelServer, ours: Sequence[ModelRequest], timeline: Sequence[Event]
) -> list[ModelRequest]:
    """Returns the baseline's requests for a timeline's last event. `ours` are Dealwright's for the same."""
    agents = {request.agent: request for request in ours}
    shown = cut_to_budget(timeline, EventBatch(len(timeline)), TIMELINE_TOKENS)
    events = [event_markup(event, UTC) for event in shown]

    def script(request: ModelRequest) -> list[Any]:
        model.thinking_tokens = thinking(request) if request.agent and request.turn == 0 else 0
        if request.turn > 0:
            return [Say("Done.")]
        return work(request) if request.agent else [call("run_agent", name=name) for name in agents]

    async def converse(request: Json) -> None:
        while True:
            reply = await client.messages.create(**request, max_tokens=16_000)
            calls = [block for block in reply.content if block.type == "tool_use"]
            if not calls:
                return
            for block in calls:
                if block.name == "run_agent":
                    await converse(_agents_request(agents[block.input["name"]], events))
            results = [{"type": "tool_result", "tool_use_id": one.id, "content": "Done."} for one in calls]
            request["messages"] += [reply.to_param(), {"role": "user", "content": results}]

    model.script, model.requests = script, []
    async with anthropic.AsyncAnthropic(api_key=model.api_key, base_url=model.url, max_retries=0) as client:
        await converse(
            {
                "model": ours[0].body["model"],
                "system": "For each new event, run the agents that it concerns.",
                "tools": [_RUN_AGENT],
                "messages": [{"role": "user", "content": [_text(events[-1]) | _CACHED]}],
            }
        )
    return list(model.requests)


def _agents_request(ours: ModelRequest, events: Sequence[str]) -> Json:
    """Gives Dealwright's request with the whole timeline.

    Cache breakpoints follow the system text, the last two events and the brief, which the closing turn reads.
    """
    brief = ours.body["messages"][0]["content"][-1]["text"]
    blocks = [*map(_text, events[:-2]), *(_text(text) | _CACHED for text in (*events[-2:], brief))]
    return {
        **{key: ours.body[key] for key in ("model", "system", "output_config") if key in ours.body},
        "tools": [tool for tool in ours.body["tools"] if tool["name"] != "finish"],
        "messages": [{"role": "user", "content": blocks}],
    }


def _text(text: str) -> Json:
    return {"type": "text", "text": text}
