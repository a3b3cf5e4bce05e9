"""A worker's side of a run. Each step is one transaction, so a run resumes from whichever committed last."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from domain import conversation as conversations
from domain import dispatch, parts, progress
from domain.actions import Action
from domain.briefing import Briefing
from domain.changes import Change, ChangeKind
from domain.conversation import Conversation
from domain.errors import found
from domain.events import Event
from domain.parts import Part, Place
from domain.playbooks import Agent
from domain.runs import AgentRun, Reply, Run, RunStatus, Turn, Usage
from domain.scene import Scene
from domain.services import prompts
from domain.services.ports import Ports, Transaction
from domain.services.queueing import enqueue, queued_run
from domain.services.scenes import record, scene_of, timeline_of


class LeaseLost(Exception):
    """The run was cancelled, deleted or taken over, so this worker must write nothing more."""


def run_change(run: Run, kind: ChangeKind, message: str, agent_run: AgentRun | None = None) -> Change:
    return Change(
        kind,
        message,
        writer=conversations.writer_for(agent_run) if agent_run else None,
        deal_id=run.deal_id,
        user_id=run.user_id,
        run_id=run.id,
        agent_run_id=agent_run.id if agent_run else None,
    )


def end_run(tx: Transaction, run: Run, status: RunStatus, note: str | None = None) -> None:
    tx.save(replace(run, status=status, note=note, lease=None, finished_at=tx.now))
    tx.log(run_change(run, ChangeKind.RUN_FINISHED, note or f"Run {status.lower()}"))


async def claim_run(ports: Ports, workspace_id: str, subject_id: str, run_id: str) -> "LeasedRun | None":
    """Starts a queued run, or takes over a running one. A subject's unfinished run always comes first."""
    async with ports.store.write(workspace_id, subject_id) as tx:
        subject = "deal_id" if subject_id.startswith("deal_") else "user_id"
        waiting = await tx.find(Run, status=[RunStatus.RUNNING, RunStatus.QUEUED], **{subject: subject_id})
        candidates = [run for run in waiting if run.status is RunStatus.RUNNING or run.id == run_id]
        if not candidates:
            return None
        run = replace(min(candidates, key=lambda r: r.status is RunStatus.QUEUED), lease=tx.new_id("lease"))
        if run.status is RunStatus.QUEUED:
            state = found(await tx.deal_state(subject_id), "deal")
            agents = dispatch.plan(tx.config.playbooks[state.deal.playbook_id], run.causes, state.values)
            run = replace(
                run,
                status=RunStatus.RUNNING,
                agent_ids=tuple(agent.id for agent in agents),
                through=state.deal.event_count,
                note=None,
                started_at=run.started_at or tx.now,
            )
            tx.log(run_change(run, ChangeKind.RUN_STARTED, "Run resumed" if run.attempt else "Run started"))
        tx.save(run)
    return LeasedRun(ports, workspace_id, run)


class LeasedRun:
    def __init__(self, ports: Ports, workspace_id: str, run: Run) -> None:
        self.ports = ports
        self.workspace_id = workspace_id
        self.run = run
        self._timeline: tuple[Event, ...] = ()
        self._timeline_revision: int | None = None

    async def next_conversation(self) -> Conversation | None:
        """The one that a crash cut short, or the next agent's. With none left, it ends the run."""
        async with self._transaction() as tx:
            scene = await self._scene(tx)
            done = await tx.find(AgentRun, run_id=self.run.id)
            if done and (last := done[-1]).status is RunStatus.RUNNING:
                if agent := scene.playbook.agents.get(last.agent_id):
                    prompt, turns = await prompts.load(tx, last), await tx.find(Turn, agent_run_id=last.id)
                    return Conversation(
                        last, self._briefing(tx, scene, agent, last.part), prompt, tuple(turns)
                    )
                await self._close(
                    tx, replace(last, status=RunStatus.CANCELLED, error="The agent was deleted.")
                )

            places = {place.agent_id: place for place in await tx.find(Place, deal_id=self.run.deal_id)}
            agent = progress.next_agent(scene.playbook, self.run, done, places)
            if agent is None:
                end_run(tx, self.run, progress.final_status(done))
                return None
            place = places.get(agent.id) or Place(self.run.subject_id, agent.id)
            part = parts.next_part(scene.timeline, place, self.run.through, self.ports.limits.timeline_tokens)
            briefing = self._briefing(tx, scene, agent, part)
            prompt = self.ports.build_prompt(briefing)
            agent_run = conversations.opened(briefing, tx.new_id("agentrun"), self.run.id, self.ports.engine)
            agent_run = prompts.store(tx, replace(agent_run, attempt=self.run.attempt), prompt, done)
            tx.save(agent_run)
            tx.log(run_change(self.run, ChangeKind.AGENT_STARTED, f"{agent.name} started", agent_run))
        return Conversation(agent_run, briefing, prompt)

    async def take_turn(
        self, conversation: Conversation, reply: Reply, wanted: Sequence[Action]
    ) -> Conversation:
        """The reply, its writes and its results commit together, so no write is lost or repeated."""
        async with self._transaction() as tx:
            scene = await self._scene(tx)
            scene = replace(scene, timeline=parts.visible(scene.timeline, conversation.agent_run.part))
            conversation, changes = conversations.take_turn(conversation, scene, reply, wanted)
            agent_run = conversation.agent_run
            await record(
                tx, scene, [replace(c, run_id=self.run.id, agent_run_id=agent_run.id) for c in changes]
            )
            tx.save(agent_run, conversation.turns[-1])
            if conversation.is_over:
                await self._close(tx, agent_run)
        return conversation

    async def stop_agent(self, agent_run_id: str, status: RunStatus, cause: str, spent: Usage) -> None:
        async with self._transaction() as tx:
            agent_run = found(await tx.get(AgentRun, agent_run_id), "agent run")
            await self._close(tx, conversations.stopped(agent_run, status, cause, spent))

    async def postpone(
        self, agent_run: AgentRun, cause: str, usage: Usage, retry_after: float | None
    ) -> None:
        """Gives up the worker's slot. The interrupted agent starts afresh, on the deal as it is by then."""
        async with self._transaction() as tx:
            run, usage = self.run, agent_run.usage + usage
            if agent_run.turns or usage.cost_usd:
                await self._close(
                    tx, replace(agent_run, status=RunStatus.CANCELLED, error=cause, usage=usage)
                )
            else:
                tx.delete(agent_run)
            ended = await tx.find(AgentRun, run_id=run.id)
            served = {r.agent_id for r in ended if r.status is not RunStatus.CANCELLED}
            causes = tuple(
                replace(c, agent_ids=tuple(id for id in c.agent_ids if id not in served)) for c in run.causes
            )
            # Events that came meanwhile have a queued run, and a subject has only one.
            if queued := await queued_run(tx, run.playbook_id, run.deal_id, run.user_id):
                tx.save(replace(queued, causes=tuple(dict.fromkeys((*causes, *queued.causes)))))
                tx.save(
                    *(
                        replace(e, run_id=queued.id)
                        for e in await tx.find(Event, deal_id=run.deal_id, run_id=run.id)
                    )
                )
                end_run(tx, run, RunStatus.SKIPPED, f"The next run takes over. {cause}")
                return
            waiting = replace(run, status=RunStatus.QUEUED, causes=causes, lease=None, note=cause)
            enqueue(
                tx, replace(waiting, attempt=run.attempt + 1), progress.wait_seconds(run.attempt, retry_after)
            )
            tx.log(run_change(run, ChangeKind.RUN_WAITING, cause))

    async def abandon(self, cause: str) -> None:
        async with self._transaction() as tx:
            for agent_run in await tx.find(AgentRun, run_id=self.run.id, status=RunStatus.RUNNING):
                await self._close(tx, replace(agent_run, status=RunStatus.FAILED, error=cause))
            end_run(tx, self.run, RunStatus.FAILED, cause)

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[Transaction]:
        async with self.ports.store.write(self.workspace_id, self.run.subject_id) as tx:
            stored = await tx.get(Run, self.run.id)
            if stored is None or stored.lease != self.run.lease:
                raise LeaseLost
            yield tx

    async def _scene(self, tx: Transaction) -> Scene:
        state = found(await tx.deal_state(self.run.subject_id), "deal")
        if state.deal.timeline_revision != self._timeline_revision:
            self._timeline = await timeline_of(tx, state.deal.id)
            self._timeline_revision = state.deal.timeline_revision
        return scene_of(self.ports, tx, state, self._timeline)

    def _briefing(self, tx: Transaction, scene: Scene, agent: Agent, part: Part) -> Briefing:
        seller = tx.config.users.get(scene.state.deal.seller_id or "")
        notes = tuple(cause.note for cause in self.run.causes if cause.note and agent.id in cause.agent_ids)
        timeline = parts.visible(scene.timeline, part)
        return Briefing(
            scene.workspace, scene.playbook, agent, seller, scene.state, timeline, part, tx.now, notes
        )

    async def _close(self, tx: Transaction, agent_run: AgentRun) -> None:
        tx.save(replace(agent_run, finished_at=tx.now))
        if agent_run.status is not RunStatus.CANCELLED:
            await self._move_place(tx, agent_run)
        outcome = agent_run.error or agent_run.summary or "Done"
        tx.log(run_change(self.run, ChangeKind.AGENT_FINISHED, outcome, agent_run))

    async def _move_place(self, tx: Transaction, agent_run: AgentRun) -> None:
        key = {"deal_id": self.run.subject_id, "agent_id": agent_run.agent_id}
        place = next(iter(await tx.find(Place, **key)), Place(self.run.subject_id, agent_run.agent_id))
        part = agent_run.part
        if agent_run.status is RunStatus.SKIPPED:
            part = Part(part.through)
        elif agent_run.status is RunStatus.FAILED and part.events:
            if place.failures + 1 < parts.MOST_FAILURES:
                tx.save(replace(place, failures=place.failures + 1))
                return
            message = f"{agent_run.agent_name} failed {parts.MOST_FAILURES} times and skips {len(part.events)} events"
            tx.log(run_change(self.run, ChangeKind.EVENTS_SKIPPED, message, agent_run))
        tx.save(parts.advanced(place, part))
