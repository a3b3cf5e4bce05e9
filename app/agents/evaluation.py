"""Running a playbook's agents on labelled deals, in memory, through the same loop and rules as a live run."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from app.agents.dry_run import dry_run_agent
from app.engines.protocol import EngineFailed, Replier
from domain.agents.briefing import Briefing
from domain.common.limits import Limits
from domain.deals.deals import Deal, DealState, FieldValue, ProposalStatus
from domain.evaluation.scoring import LabelledDeal, Tally, by_field
from domain.people.people import Contact, Side
from domain.playbooks import authoring
from domain.playbooks.bundles import Bundle
from domain.playbooks.documents import Document, agent_slug
from domain.playbooks.playbooks import Agent, Playbook, PlaybookRecord, assemble
from domain.runs import dispatch, event_batches
from domain.runs.runs import Cause, CauseKind, RunStatus, Usage
from domain.workspaces.workspaces import Workspace
from domain.workspaces.writers import Writer, WriterKind

AT_ONCE = 4

_WORKSPACE = Workspace("workspace", "Evaluation", "playbook")


@dataclass(frozen=True, slots=True)
class EvaluationReport:
    deals: int
    fields: dict[str, Tally]
    usage: Usage

    @property
    def overall(self) -> Tally:
        return sum(self.fields.values(), Tally())


def playbook_of(bundle: Bundle) -> Playbook:
    """Builds a playbook from a bundle without storing it. An agent's file name serves as its id."""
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
    engine: Replier, playbook: Playbook, deals: Sequence[LabelledDeal], limits: Limits
) -> EvaluationReport:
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
    return EvaluationReport(
        len(deals), {key: tallies[key] for key in playbook.fields if key in tallies}, usage
    )


async def _worked(
    engine: Replier, playbook: Playbook, deal: LabelledDeal, limits: Limits
) -> tuple[DealState, Usage]:
    timeline, now = deal.timeline, deal.timeline[-1].occurred_at
    buyers = dict.fromkeys(p for event in timeline for p in event.participants if p.side is Side.BUYER)
    record = Deal(
        "deal",
        deal.name,
        playbook.id,
        None,
        timeline[0].occurred_at,
        now,
        contacts=tuple(Contact(p.name, p.email, p.side, p.title) for p in buyers),
    )
    state, usage = DealState(record), Usage()
    for agent in _owners(playbook, deal.labels):
        cursor = event_batches.AgentCursor(record.id, agent.id)
        while cursor.is_behind(len(timeline)):
            batch = event_batches.next_batch(timeline, cursor, len(timeline), limits.timeline_tokens)
            briefing = Briefing(
                _WORKSPACE, playbook, agent, None, state, event_batches.visible(timeline, batch), batch, now
            )
            dry_run = await dry_run_agent(engine, briefing, limits)
            agent_run = dry_run.conversation.agent_run
            if agent_run.status is RunStatus.FAILED:
                raise EngineFailed(f"{agent.name} failed on {deal.name}. {agent_run.error}")
            state, usage, cursor = (
                dry_run.state,
                usage + agent_run.usage,
                event_batches.advanced(cursor, batch),
            )
    return state, usage


def _owners(playbook: Playbook, keys: Collection[str]) -> list[Agent]:
    owners = tuple(playbook.owner(field).id for key, field in playbook.fields.items() if key in keys)
    return dispatch.plan(playbook, [Cause(CauseKind.MANUAL, agent_ids=owners)], {})


def _values(state: DealState) -> dict[str, FieldValue]:
    """Returns the deal's values with open proposals applied, as those are the engine's answer too."""
    proposed = {
        p.key: FieldValue(p.deal_id, p.key, p.value, signal=p.signal, evidence=p.evidence)
        for p in state.proposals.values()
        if p.status is ProposalStatus.OPEN
    }
    return {**state.values, **proposed}
