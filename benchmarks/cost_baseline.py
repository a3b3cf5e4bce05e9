"""The usual design, for one event: an orchestrator model calls each agent in turn, and each agent has its own
system prompt, the whole timeline, and a closing turn after its tool calls.

It is not padded. Its agents get Dealwright's own instructions, markup and tools, less the `finish` tool that they
have no use for, and do the same work. The orchestrator sees the new event and nothing else.
"""

from collections.abc import Sequence
from typing import Any

import anthropic

from benchmarks.cost_workload import work
from tests.model_server import ModelRequest, ModelServer, Say, call

Json = dict[str, Any]

_RUN_AGENT = {
    "name": "run_agent",
    "description": "Run one agent on this deal.",
    "input_schema": {"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]},
}


async def handle_event(
    model: ModelServer, ours: Sequence[ModelRequest], timeline: Sequence[str], *, caching: bool
) -> list[ModelRequest]:
    """`ours` are Dealwright's requests for the same event. Returns the baseline's, from a cold cache."""
    agents = {request.agent: request for request in ours}

    def script(request: ModelRequest) -> list[Any]:
        if request.agent:
            return work(request) if request.turn == 0 else [Say("Done.")]
        return (
            [call("run_agent", name=list(agents)[request.turn])]
            if request.turn < len(agents)
            else [Say("Done.")]
        )

    model.reset()
    model.script = script
    options: Json = {"model": ours[0].body["model"], "max_tokens": 8_000}
    if caching:
        options["cache_control"] = {"type": "ephemeral"}

    async def converse(system: str, tools: list[Json], texts: Sequence[str]) -> None:
        messages: list[Any] = [
            {"role": "user", "content": [{"type": "text", "text": text} for text in texts]}
        ]
        while True:
            reply = await client.messages.create(system=system, tools=tools, messages=messages, **options)
            calls = [block for block in reply.content if block.type == "tool_use"]
            if not calls:
                return
            for block in calls:
                if block.name == "run_agent":
                    await converse(*_agent(agents[block.input["name"]], timeline))
            results = [
                {"type": "tool_result", "tool_use_id": block.id, "content": "Done."} for block in calls
            ]
            messages += [reply.to_param(), {"role": "user", "content": results}]

    async with anthropic.AsyncAnthropic(api_key=model.api_key, base_url=model.url, max_retries=0) as client:
        await converse(
            f"For each new event, run these agents in turn: {', '.join(agents)}.", [_RUN_AGENT], timeline[-1:]
        )
    return model.requests


def _agent(ours: ModelRequest, timeline: Sequence[str]) -> tuple[str, list[Json], list[str]]:
    """Dealwright's request with the agent's document moved into the system prompt, and nothing cut."""
    situation, opening, document = ours.body["messages"][0]["content"][-1]["text"].partition(
        "<agent_document"
    )
    system = f"{opening}{document}\n\n{ours.body['system'][0]['text']}"
    return system, [tool for tool in ours.body["tools"] if tool["name"] != "finish"], [*timeline, situation]
