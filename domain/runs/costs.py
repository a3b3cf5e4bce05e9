"""What running agents will cost, worked out from sizes alone so that no prompt need be built."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from domain.common.text import estimate_tokens
from domain.playbooks.effort import Effort
from domain.playbooks.playbooks import Agent, Playbook
from domain.runs.runs import Usage

# The dollars for one call to a model, by its alias or id. None if its price is unknown.
Price = Callable[[str, Usage], float | None]

# A model's thinking in one call, which is billed as output. These are assumptions, not measurements.
THINKING_TOKENS: Mapping[Effort | None, int] = {
    Effort.LOW: 250,
    Effort.MEDIUM: 750,
    Effort.HIGH: 1_500,
    Effort.XHIGH: 3_000,
    Effort.MAX: 6_000,
    None: 1_500,  # the model's own default, taken to be high
}

_TOOLS_AND_RULES_TOKENS = 1_800
_DEAL_TOKENS = 500  # its name, contacts and open work
_FIELD_TOKENS = 50  # any field's label and value
_REPLY_TOKENS = 400
_WRITE_TOKENS = 160  # for each writable field: its value and quotes, and its share of the assessment


@dataclass(frozen=True, slots=True)
class Workload:
    """Agents that take one deal in turn."""

    playbook: Playbook
    agents: Sequence[Agent]
    timeline_tokens: int  # what each conversation is shown
    conversations: int = 1  # of each agent


def estimate(
    workloads: Sequence[Workload], default_model: str, default_effort: Effort | None, price: Price
) -> Usage:
    """Estimates what the workloads would use.

    It assumes one call for each conversation, and a cache that starts cold for each deal.
    """
    # These caches last for this estimate alone, so that they keep no old playbook alive.
    priced, shared_tokens, brief_tokens = cache(price), cache(_shared_tokens), cache(_brief_tokens)
    total = Usage()
    for load in workloads:
        # Rounded up, so that thousands of deals need few prices.
        shared = shared_tokens(load.playbook) + math.ceil(load.timeline_tokens / 100) * 100
        warm: set[tuple[str, Effort | None]] = set()  # a cache is taken to serve one model at one effort
        for agent in load.agents:
            model, effort = agent.header.model or default_model, agent.header.effort or default_effort
            is_warm = (model, effort) in warm
            written = _REPLY_TOKENS + _WRITE_TOKENS * len(load.playbook.writable_by(agent))
            call = Usage(
                input_tokens=brief_tokens(load.playbook, agent.id),
                cache_write_tokens=0 if is_warm else shared,
                cache_read_tokens=shared if is_warm else 0,
                output_tokens=THINKING_TOKENS[effort] + written,
                model_calls=1,
            )
            warm.add((model, effort))
            call = replace(call, cost_usd=priced(model, call))
            for _ in range(load.conversations):
                total += call
    return total


def _shared_tokens(playbook: Playbook) -> int:
    texts = (playbook.script.prose, *(document.content for document in playbook.context_documents()))
    return _TOOLS_AND_RULES_TOKENS + sum(map(estimate_tokens, texts))


def _brief_tokens(playbook: Playbook, agent_id: str) -> int:
    agent = playbook.agents[agent_id]
    fields = playbook.writable_by(agent)
    linked = {playbook.documents.get(field.linked_doc_path or "") for field in fields}
    texts = (
        agent.body,
        *(document.content for document in linked if document),
        *(f"{f.rubric.red} {f.rubric.yellow} {f.rubric.green}" for f in fields if f.rubric),
    )
    values = _FIELD_TOKENS * len(playbook.fields) + _WRITE_TOKENS * len(fields)
    return _DEAL_TOKENS + values + sum(map(estimate_tokens, texts))
