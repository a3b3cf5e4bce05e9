"""Driving one backtest: the live loop, tools and rules, on deals as they were, writing to none."""

import asyncio
from collections import defaultdict
from dataclasses import replace

from app.agents.dry_run import dry_run_agent
from app.engines.guard import GuardedEngine
from app.engines.meter import Meter
from app.engines.protocol import EngineUnavailable, Replier
from app.jobs.cancellation import CancellableEngine, masked, polling
from domain.backtests.backtests import Replay
from domain.common.errors import DomainError
from domain.runs.runs import RunStatus, Usage
from domain.services.backtests.replays import BacktestProgress
from domain.services.runs.runs import LeaseLost
from domain.workspaces.budget import ChargeTarget, Purpose

_DEALS_AT_ONCE = 4


async def drive_backtest(progress: BacktestProgress, engine: Replier) -> EngineUnavailable | None:
    """Safe to call again after any crash. Returns why it went back to the queue, if it did."""
    try:
        if wait := await _replay_all(progress, engine):
            await progress.postpone(str(wait), wait.retry_after)
            return wait
        await progress.finish()
    except LeaseLost:
        pass
    except Exception as error:
        await progress.abandon(masked(error))
    return None


async def _replay_all(progress: BacktestProgress, engine: Replier) -> EngineUnavailable | None:
    by_deal = defaultdict(list)
    for replay in await progress.begin():
        by_deal[replay.deal_id].append(replay)
    deals = iter(by_deal.values())
    waits: list[EngineUnavailable] = []

    async def take_deals() -> None:
        # A deal's replays go in order, so that each reads the timeline that the one before it cached.
        try:
            for replay in (replay for replays in deals for replay in replays if not waits):
                await _replay(progress, engine, replay)
        except EngineUnavailable as wait:
            waits.append(wait)

    for outcome in await asyncio.gather(
        *(take_deals() for _ in range(_DEALS_AT_ONCE)), return_exceptions=True
    ):
        if outcome:
            raise outcome
    return next(iter(waits), None)


async def _replay(progress: BacktestProgress, engine: Replier, replay: Replay) -> None:
    ports, meter = progress.ports, None
    try:
        briefing = await progress.briefing(replay)
        agent = briefing.agent
        meter = Meter(
            ports,
            ChargeTarget(briefing.workspace, Purpose.BACKTEST, True, replay.deal_id, agent.id, agent.slug),
        )
        engine = CancellableEngine(meter.around(engine), lambda: polling(lambda: progress.wanted(replay)))
        dry_run = await dry_run_agent(
            GuardedEngine(engine, ports, progress.workspace_id), briefing, ports.limits
        )
        replay = await progress.judged(replay, briefing, dry_run.conversation.agent_run, dry_run.changes)
    except (EngineUnavailable, LeaseLost):
        await progress.record(replay, meter.spent if meter else Usage())
        raise
    except Exception as error:
        cause = error.message if isinstance(error, DomainError) else masked(error)
        replay = replace(replay, status=RunStatus.FAILED, error=cause)
    await progress.record(replay, meter.spent if meter else Usage())
