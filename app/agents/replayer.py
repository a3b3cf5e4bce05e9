"""Driving one backtest: the live loop, tools and rules, on deals as they were, writing to none."""

import asyncio
from collections import defaultdict
from dataclasses import replace

from app.agents.engine import Engine, Unavailable
from app.agents.loop import rehearse
from app.agents.meter import Meter
from app.agents.supervision import WhileWanted, masked, polling
from domain.backtests.records import Replay
from domain.common.errors import Refusal
from domain.running.runs import RunStatus, Usage
from domain.services.backtesting.replays import Replaying
from domain.services.running.runs import LeaseLost
from domain.workspace.budget import Account, Purpose

_DEALS_AT_ONCE = 4


async def drive_backtest(replaying: Replaying, engine: Engine) -> Unavailable | None:
    """Safe to call again after any crash. Returns why it went back to the queue, if it did."""
    try:
        if wait := await _replay_all(replaying, engine):
            await replaying.postpone(str(wait), wait.retry_after)
            return wait
        await replaying.finish()
    except LeaseLost:
        pass
    except Exception as error:
        await replaying.abandon(masked(error, replaying.backtest_id))
    return None


async def _replay_all(replaying: Replaying, engine: Engine) -> Unavailable | None:
    by_deal = defaultdict(list)
    for replay in await replaying.begin():
        by_deal[replay.deal_id].append(replay)
    deals = iter(by_deal.values())
    waits: list[Unavailable] = []

    async def take_deals() -> None:
        # A deal's replays go in order, so that each reads the timeline that the one before it cached.
        try:
            for replay in (replay for replays in deals for replay in replays if not waits):
                await _replay(replaying, engine, replay)
        except Unavailable as wait:
            waits.append(wait)

    for outcome in await asyncio.gather(
        *(take_deals() for _ in range(_DEALS_AT_ONCE)), return_exceptions=True
    ):
        if outcome:
            raise outcome
    return next(iter(waits), None)


async def _replay(replaying: Replaying, engine: Engine, replay: Replay) -> None:
    ports, meter = replaying.ports, None
    try:
        briefing = await replaying.briefing(replay)
        agent = briefing.agent
        meter = Meter(
            ports, Account(briefing.workspace, Purpose.BACKTEST, True, replay.deal_id, agent.id, agent.slug)
        )
        rehearsal = await rehearse(
            WhileWanted(meter.around(engine), lambda: polling(lambda: replaying.wanted(replay))),
            briefing,
            ports.limits,
        )
        replay = await replaying.judged(replay, briefing, rehearsal.conversation.agent_run, rehearsal.changes)
    except (Unavailable, LeaseLost):
        await replaying.record(replay, meter.spent if meter else Usage())
        raise
    except Exception as error:
        cause = error.message if isinstance(error, Refusal) else masked(error, replay.id)
        replay = replace(replay, status=RunStatus.FAILED, error=cause)
    await replaying.record(replay, meter.spent if meter else Usage())
