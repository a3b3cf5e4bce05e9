"""A worker's side of a run. Each step is one transaction, so a run resumes from whichever committed last."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from domain.agents import conversation as conversations
from domain.agents.actions import Action
from domain.agents.conversation import Conversation
from domain.common.errors import found
from domain.deals.changes import ChangeKind
from domain.runs import progress
from domain.runs.runs import AgentRun, Reply, Run, RunStatus, Usage
from domain.services.ports import Ports
from domain.services.ports.store import Transaction
from domain.services.runs import prompts
from domain.services.runs.queueing import end_run, enqueue, hand_over, run_change, unfinished_runs
from domain.services.runs.subjects import DealSubject, SellerSubject


class LeaseLost(Exception):
    """The run was cancelled, deleted or taken over, so this worker must write nothing more."""


async def claim_run(
    ports: Ports, workspace_id: str, subject_id: str, job_id: str, holds_job: Callable[[], Awaitable[bool]]
) -> "LeasedRun | None":
    """Starts the job's run, or takes over one that a dead job left running: that always comes first."""
    async with ports.store.system_write(workspace_id, subject_id) as tx:
        unfinished = await unfinished_runs(tx, subject_id)
        run = progress.claimable(unfinished, job_id)
        # Asked under the lock, so that a worker that wakes from a pause cannot take the lease back.
        if run is None or not await holds_job():
            return None
        leased = LeasedRun(ports, workspace_id, replace(run, lease=tx.new_id("lease")))
        await leased.begin(tx)
    return leased


class LeasedRun:
    """A run in the hands of one worker. Each of its transactions first checks that the lease still holds."""

    def __init__(self, ports: Ports, workspace_id: str, run: Run) -> None:
        self.ports = ports
        self.workspace_id = workspace_id
        self.run = run
        self._subject = DealSubject(ports, run) if run.deal_id else SellerSubject(ports, run)
        self._unfinished: list[Run] = []  # the subject's runs, as the present transaction found them
        self._opened: Conversation | None = None  # by the transaction that ended the one before
        self._is_over = False

    async def begin(self, tx: Transaction) -> None:
        run = self.run
        if run.status is RunStatus.QUEUED:
            await self._subject.load(tx)
            self.run = replace(
                await self._subject.planned(tx, run),
                status=RunStatus.RUNNING,
                note=None,
                started_at=run.started_at or tx.now,
            )
            tx.log(run_change(run, ChangeKind.RUN_STARTED, "Run resumed" if run.attempt else "Run started"))
        tx.save(self.run)

    async def next_conversation(self) -> Conversation | None:
        """Returns the conversation that a crash cut short, or the next agent's, or None once the run has ended."""
        if self._opened is None and not self._is_over:
            async with self._transaction() as tx:
                await self._subject.load(tx)
                opened = await self._move_on(tx)
            self._keep(opened)
        opened, self._opened = self._opened, None
        return opened

    async def take_turn(
        self, conversation: Conversation, reply: Reply, wanted: Sequence[Action]
    ) -> Conversation:
        """Carries out a reply. It commits with its writes and results, so no write is lost or repeated."""
        while True:
            await self._subject.prepare_turn(conversation.agent_run, wanted)
            async with self._transaction() as tx:
                await self._subject.load(tx)
                if not self._subject.is_prepared(conversation.agent_run):
                    continue  # someone has changed an event meanwhile
                conversation = await self._apply(tx, conversation, reply, wanted)
                if not conversation.is_over:
                    return conversation
                await self._close(tx, conversation.agent_run)
                opened = await self._move_on(tx)
            self._keep(opened)
            return conversation

    async def _apply(
        self, tx: Transaction, conversation: Conversation, reply: Reply, wanted: Sequence[Action]
    ) -> Conversation:
        agent = self._subject.agents.get(conversation.agent_run.agent_id)
        if agent and agent.header.enabled:
            conversation = await self._subject.take_turn(tx, self.run, conversation, reply, wanted)
            tx.save(conversation.agent_run, conversation.turns[-1])
            return conversation
        why = f"The agent was {'disabled' if agent else 'deleted'}."
        stopped = conversations.stopped(conversation.agent_run, RunStatus.CANCELLED, why, reply.usage)
        return replace(conversation, agent_run=stopped)

    async def stop_agent(self, agent_run_id: str, status: RunStatus, cause: str, spent: Usage) -> None:
        async with self._transaction() as tx:
            agent_run = found(await tx.get(AgentRun, agent_run_id), "agent run")
            await self._close(tx, conversations.stopped(agent_run, status, cause, spent))

    async def postpone(
        self, agent_run: AgentRun, cause: str, usage: Usage, retry_after: float | None
    ) -> None:
        """Gives up the worker's slot. The interrupted agent starts afresh, on the deal as it is by then."""
        async with self._transaction() as tx:
            run, stopped = self.run, conversations.stopped(agent_run, RunStatus.CANCELLED, cause, usage)
            if stopped.turns or stopped.usage.cost_usd != 0:
                await self._close(tx, stopped)
            else:
                tx.delete(agent_run)
            causes = progress.unserved(run.causes, await tx.agent_runs.find(run_id=run.id))
            # Causes that came meanwhile have a queued run, and a subject has only one.
            if queued := next((other for other in self._unfinished if progress.follows(other, run)), None):
                enqueue(tx, replace(queued, causes=progress.merged(causes, queued.causes)))
                moved = await tx.events.find(deal_id=run.deal_id, run_id=run.id) if run.deal_id else []
                tx.save(*(replace(event, run_id=queued.id) for event in moved))
                end_run(tx, run, RunStatus.SKIPPED, f"The next run takes over. {cause}")
            else:
                waiting = replace(run, status=RunStatus.QUEUED, causes=causes, lease=None, note=cause)
                # It has been given a new job if what it would wait for, such as more budget, came meanwhile.
                is_woken = any(r.id == run.id and r.job_id != run.job_id for r in self._unfinished)
                seconds = 0 if is_woken else progress.wait_seconds(run.attempt, retry_after)
                enqueue(tx, replace(waiting, attempt=run.attempt + 1), seconds)
                tx.log(run_change(run, ChangeKind.RUN_WAITING, cause))
            hand_over(tx, run, [other for other in self._unfinished if other is not queued])

    async def abandon(self, cause: str) -> None:
        async with self._transaction() as tx:
            for agent_run in await tx.agent_runs.find(run_id=self.run.id, status=RunStatus.RUNNING):
                await self._close(tx, replace(agent_run, status=RunStatus.FAILED, error=cause))
            self._end(tx, RunStatus.FAILED, cause)

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[Transaction]:
        async with self.ports.store.system_write(self.workspace_id, self.run.subject_id) as tx:
            self._unfinished = await unfinished_runs(tx, self.run.subject_id)
            if all(run.lease != self.run.lease for run in self._unfinished):
                raise LeaseLost
            yield tx

    def _keep(self, opened: Conversation | None) -> None:
        """Remembers the next conversation. Call it only once the transaction that opened it has committed."""
        self._opened, self._is_over = opened, opened is None

    async def _move_on(self, tx: Transaction) -> Conversation | None:
        subject, run = self._subject, self.run
        done = await tx.agent_runs.find(run_id=run.id)
        if last := next((r for r in done if r.status is RunStatus.RUNNING), None):
            if agent := subject.agents.get(last.agent_id):
                briefing = await subject.briefing(tx, run, agent, last.part)
                prompt, turns = await prompts.load(tx, last), await tx.turns.find(agent_run_id=last.id)
                return Conversation(last, briefing, prompt, tuple(turns))
            await self._close(tx, replace(last, status=RunStatus.CANCELLED, error="The agent was deleted."))

        following = await subject.next_batch(tx, run, done)
        if following is None:
            self._end(tx, progress.final_status(done), None if done else progress.NOTHING_TO_DO)
            return None
        briefing = await subject.briefing(tx, run, *following)
        prompt = self.ports.models.build_prompt(briefing)
        agent_run = conversations.opened(briefing, tx.new_id("agentrun"), run.id, self.ports.models.engine)
        agent_run = prompts.store(tx, replace(agent_run, attempt=run.attempt), prompt, done)
        tx.save(agent_run)
        tx.log(run_change(run, ChangeKind.AGENT_STARTED, f"{agent_run.agent_name} started", agent_run))
        return Conversation(agent_run, briefing, prompt)

    async def _close(self, tx: Transaction, agent_run: AgentRun) -> None:
        if agent_run.status is not RunStatus.CANCELLED:
            await self._subject.move_cursor(tx, self.run, agent_run)
        close_agent_run(tx, self.run, agent_run)

    def _end(self, tx: Transaction, status: RunStatus, note: str | None) -> None:
        end_run(tx, self.run, status, note)
        hand_over(tx, self.run, self._unfinished)


def close_agent_run(tx: Transaction, run: Run, agent_run: AgentRun) -> None:
    tx.save(replace(agent_run, finished_at=tx.now))
    outcome = agent_run.error or agent_run.summary or "Done"
    tx.log(run_change(run, ChangeKind.AGENT_FINISHED, outcome, agent_run))
