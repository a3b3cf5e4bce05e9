"""Running a playbook's agents on labelled deals, in memory, through the same loop and rules as a live run."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from app.agents.engine import Engine, Failed
from app.agents.loop import rehearse
from domain.agent.briefing import Briefing
from domain.common.limits import Limits
from domain.deal.deals import Deal, DealState, FieldValue, ProposalStatus
from domain.labels.scoring import LabelledDeal, Tally, by_field
from domain.playbook import authoring
from domain.playbook.bundles import Bundle
from domain.playbook.documents import Document, agent_slug
from domain.playbook.playbooks import Agent, Playbook, PlaybookRecord, assemble
from domain.running import dispatch, parts
from domain.running.runs import Cause, CauseKind, RunStatus, Usage
from domain.workspace.people import Side, Workspace
from domain.workspace.writers import Writer, WriterKind

AT_ONCE = 4

_WORKSPACE = Workspace("workspace", "Evaluation", "playbook")


@dataclass(frozen=True, slots=True)
class Report:
    deals: int
    fields: dict[str, Tally]
    usage: Usage

    @property
    def overall(self) -> Tally:
        return sum(self.fields.values(), Tally())


def playbook_of(bundle: Bundle) -> Playbook:
    """A playbook that is stored nowhere. An agent's file name serves as its id."""
    now, writer = datetime.now(UTC), Writer(WriterKind.IMPORT, "Evaluation")
    documents = []
    for path, content in bundle.documents.items():
        slug = agent_slug(path)
        text = authoring.new_agent(content, slug, from_template=True) if slug else content
        documents.append(Document(path, path, text, 1, now, writer, playbook_id="playbook"))
    fields = (replace(field, assigned_owner_id=bundle.owners.get(field.key)) for field in bundle.fields)
    playbook = assemble(PlaybookRecord("playbook", "Evaluation", layout=bundle.layout), fields, documents)
    authoring.check_playbook(playbook, Limits())
    return playbook


async def evaluate(
    engine: Engine, playbook: Playbook, deals: Sequence[LabelledDeal], limits: Limits
) -> Report:
    """Raises an EngineError if any agent fails, since its empty fields would count as abstentions."""
    results: list[tuple[LabelledDeal, dict[str, FieldValue]]] = []
    usage = Usage()
    waiting = iter(deals)

    async def work() -> None:
        nonlocal usage
        for deal in waiting:
            state, spent = await _worked(engine, playbook, deal, limits)
            results.append((deal, _values(state)))
            usage += spent

    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(AT_ONCE):
                group.create_task(work())
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
    tallies = by_field(results)
    return Report(len(deals), {key: tallies[key] for key in playbook.fields if key in tallies}, usage)


async def _worked(
    engine: Engine, playbook: Playbook, deal: LabelledDeal, limits: Limits
) -> tuple[DealState, Usage]:
    timeline, now = deal.timeline, deal.timeline[-1].occurred_at
    buyers = dict.fromkeys(p for event in timeline for p in event.participants if p.side is Side.BUYER)
    record = Deal("deal", deal.name, playbook.id, None, timeline[0].occurred_at, now, contacts=tuple(buyers))
    state, usage = DealState(record), Usage()
    for agent in _owners(playbook, deal.labels):
        place = parts.Place(record.id, agent.id)
        while place.is_behind(len(timeline)):
            part = parts.next_part(timeline, place, len(timeline), limits.timeline_tokens)
            briefing = Briefing(
                _WORKSPACE, playbook, agent, None, state, parts.visible(timeline, part), part, now
            )
            rehearsal = await rehearse(engine, briefing, limits)
            agent_run = rehearsal.conversation.agent_run
            if agent_run.status is RunStatus.FAILED:
                raise Failed(f"{agent.name} failed on {deal.name}. {agent_run.error}")
            state, usage, place = rehearsal.state, usage + agent_run.usage, parts.advanced(place, part)
    return state, usage


def _owners(playbook: Playbook, keys: Collection[str]) -> list[Agent]:
    owners = tuple(playbook.owner(field).id for key, field in playbook.fields.items() if key in keys)
    return dispatch.plan(playbook, [Cause(CauseKind.MANUAL, agent_ids=owners)], {})


def _values(state: DealState) -> dict[str, FieldValue]:
    """What waits for a person's approval is the engine's answer all the same."""
    proposed = {
        p.key: FieldValue(p.deal_id, p.key, p.value, signal=p.signal, evidence=p.evidence)
        for p in state.proposals.values()
        if p.status is ProposalStatus.OPEN
    }
    return {**state.values, **proposed}
