"""Backtests."""

from asyncio import gather
from datetime import datetime

import strawberry

from domain.backtests import backtests, judging
from domain.runs.runs import RunStatus
from domain.workspaces import access
from domain.workspaces.writers import EngineName
from persistence.queries.pages import decode_cursor, encode_cursor
from resolvers.backtests.backtest_results import BacktestSummary, Replay
from resolvers.core.base import Node, Payload, doc, object_type, resolver
from resolvers.core.catalog import catalog
from resolvers.core.connections import Connection, checked_size, connection_of
from resolvers.core.context import Context, Info
from resolvers.core.nodes import finds
from resolvers.core.numbers import capped
from resolvers.playbooks.agents import Agent
from resolvers.runs.agent_runs import CostEstimate


@object_type
class Backtest(Node):
    """A draft of an agent's document, replayed over past runs. It has FAILED if any replay failed."""

    status: RunStatus = doc("Where it stands.")
    note: str | None = doc("Why it waits, failed or was skipped.")
    agent_name: str = doc("The agent's file name.")
    content: str = doc("The draft.")
    dry_run: bool = doc("Whether it takes deals as they are now.")
    engine: EngineName = doc("What drives it.")
    estimate: CostEstimate = doc("As it was before the start.")
    cost_usd: float | None = doc("So far, at list prices. Null if the model's price is unknown.")
    model_calls: int = doc("So far, retries included.")
    replays_done: int = doc("Its progress, out of `replaysTotal`.")
    replays_total: int = doc("How many there are to do.")
    created_at: datetime = doc("When it was started.")
    finished_at: datetime | None = doc("Null until it ends.")
    record: strawberry.Private[backtests.Backtest]

    @resolver
    def agent(self, info: Info) -> Agent | None:
        """As it is saved now. Null once it is deleted."""
        return catalog(info.context).agents.get(self.record.agent_id)

    @resolver
    async def summary(self, info: Info) -> BacktestSummary:
        """Over the deals that the caller may read."""
        return BacktestSummary.of(judging.summary_of(await self._visible(info.context)))

    @resolver
    async def replays(self, info: Info, first: int = 50, after: str | None = None) -> Connection[Replay]:
        """Deal by deal, each deal's oldest first."""
        first, visible = checked_size(info.context, first), await self._visible(info.context)
        last = "" if after is None else decode_cursor(after, (str,))[0]

        async def count() -> int:
            return len(visible)

        rest = [replay for replay in visible if replay.id > last]
        return connection_of(rest, first, after, Replay.of, lambda replay: encode_cursor([replay.id]), count)

    async def _visible(self, context: Context) -> list[backtests.Replay]:
        replays = await context.records(backtests.Replay, "backtest_id", self.id)
        deals = await gather(*(context.visible_deal(replay.deal_id) for replay in replays))
        return [replay for replay, deal in zip(replays, deals, strict=True) if deal]

    @staticmethod
    def of(backtest: backtests.Backtest) -> "Backtest":
        return Backtest(
            id=backtest.id,
            status=backtest.status,
            note=backtest.note,
            agent_name=backtest.agent_slug,
            content=backtest.content,
            dry_run=backtest.dry_run,
            engine=backtest.engine,
            estimate=CostEstimate.of(backtest.estimate),
            cost_usd=backtest.usage.cost_usd,
            model_calls=capped(backtest.usage.model_calls),
            replays_done=backtest.done,
            replays_total=backtest.total,
            created_at=backtest.created_at,
            finished_at=backtest.finished_at,
            record=backtest,
        )


@object_type
class BacktestPayload(Payload):
    """A backtest after a change."""

    backtest: Backtest | None = doc("Null on failure.", default=None)


async def backtest_by_id(context: Context, id: str) -> Backtest | None:
    backtest = await context.record(backtests.Backtest, id)
    return Backtest.of(backtest) if backtest and access.reads_user(context.actor, backtest.user_id) else None


finds("backtest", backtest_by_id)
