"""Runs."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import strawberry

from domain import access, runs
from domain.runs import RunStatus
from domain.writers import EngineName
from resolvers.base import Node, doc, object_type, resolver
from resolvers.context import Context, Info

if TYPE_CHECKING:
    from resolvers.deals import Deal

strawberry.enum(RunStatus, description="Where a run, or one agent's part in it, stands.")


@object_type
class AgentRun(Node):
    """One agent's part in a run."""

    agent_name: str = doc("The agent's file name, such as `strategist`.")
    agent_label: str = doc("The agent's name for display.")
    status: RunStatus = doc("SKIPPED if the engine had nothing to go on.")
    engine: EngineName = doc("What drove it.")
    model: str | None = doc("Null with the local engine.")
    summary: str | None = doc("The agent's own account of what it did.")
    error: str | None = doc("Why it failed or was skipped.")
    model_calls: int = doc("Retries included.")
    cost_usd: float | None = doc("At list prices. Null if the model's price is unknown.")
    started_at: datetime = doc("When it started.")
    finished_at: datetime | None = doc("Null until it ends.")
    record: strawberry.Private[runs.AgentRun]

    @staticmethod
    def of(agent_run: runs.AgentRun) -> "AgentRun":
        return AgentRun(
            id=agent_run.id,
            agent_name=agent_run.agent_slug,
            agent_label=agent_run.agent_name,
            status=agent_run.status,
            engine=agent_run.engine,
            model=agent_run.model,
            summary=agent_run.summary,
            error=agent_run.error,
            model_calls=agent_run.usage.model_calls,
            cost_usd=agent_run.usage.cost_usd,
            started_at=agent_run.started_at,
            finished_at=agent_run.finished_at,
            record=agent_run,
        )


@object_type
class Run(Node):
    """One pass of the playbook. It has FAILED if any of its agents failed."""

    status: RunStatus = doc("Where it stands.")
    note: str | None = doc("Why it waits, or why it ended early.")
    created_at: datetime = doc("When it was queued.")
    started_at: datetime | None = doc("Null until it starts.")
    finished_at: datetime | None = doc("Null until it ends.")
    record: strawberry.Private[runs.Run]

    @resolver
    async def agent_runs(self, info: Info) -> list[AgentRun]:
        """In the order that they started."""
        return [
            AgentRun.of(record) for record in await info.context.records(runs.AgentRun, "run_id", self.id)
        ]

    @resolver
    async def deal(self, info: Info) -> Annotated["Deal", strawberry.lazy("resolvers.deals")] | None:
        """Null for a seller's run."""
        from resolvers.deals import deal_by_id

        return await deal_by_id(info.context, self.record.deal_id)

    @staticmethod
    def of(run: runs.Run) -> "Run":
        return Run(
            id=run.id,
            status=run.status,
            note=run.note,
            created_at=run.created_at,
            started_at=run.started_at,
            finished_at=run.finished_at,
            record=run,
        )


async def sees_subject(context: Context, deal_id: str | None, user_id: str | None) -> bool:
    """Of a run, a document or a change."""
    if deal_id:
        return await context.visible_deal(deal_id) is not None
    return access.reads_user(context.actor, user_id or "")


async def run_by_id(context: Context, id: str | None) -> Run | None:
    run = await context.record(runs.Run, id) if id else None
    return Run.of(run) if run and await sees_subject(context, run.deal_id, run.user_id) else None
