"""Keeping each agent's first request, so that a conversation resumes unchanged and can be read later."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

from domain.runs.runs import AgentRun, Prompt, PromptText
from domain.services.ports.store import Reader, Transaction


def store(tx: Transaction, agent_run: AgentRun, prompt: Prompt, earlier: Sequence[AgentRun]) -> AgentRun:
    stored = {key for other in earlier for key in other.prompt_keys}
    pieces = ((prompt.system,), prompt.timeline, (prompt.brief,))
    keys = tuple(sha256("".join(blocks).encode()).hexdigest()[:32] for blocks in pieces)
    for key, blocks in zip(keys, pieces, strict=True):
        if key not in stored:
            tx.save(PromptText(agent_run.run_id, key, blocks))
    return replace(agent_run, prompt_keys=keys)


async def load(reader: Reader, agent_run: AgentRun) -> Prompt:
    texts = await reader.prompt_texts.find(run_id=agent_run.run_id, key=list(agent_run.prompt_keys))
    return assembled(agent_run, texts)


def assembled(agent_run: AgentRun, texts: Sequence[PromptText]) -> Prompt:
    blocks = {text.key: text.blocks for text in texts}
    system, timeline, brief = (blocks[key] for key in agent_run.prompt_keys)
    return Prompt(system[0], timeline, brief[0])
