"""Driving one backtest: the live loop, tools and rules, on deals as they were, writing to none."""

import asyncio
import logging
import secrets
from collections import defaultdict
from dataclasses import replace

from app.agents.engine import Engine, Unavailable
from app.agents.loop import rehearse
from app.agents.meter import Meter
from domain.backtests.records import Replay
from domain.budget import Account, Purpose
from domain.errors import Refusal
from domain.runs import RunStatus, Usage
from domain.services.replays import Replaying
from persistence.faults import is_passing

_DEALS_AT_ONCE = 4

log = logging.getLogger(__name__)


async def drive_backtest(replaying: Replaying, engine: Engine) -> Unavailable | None:
    """Safe to call again after any crash. Returns why it went back to the queue, if it did."""
    by_deal = defaultdict(list)
    for replay in await replaying.begin():
        by_deal[replay.deal_id].append(replay)
    deals = iter(by_deal.values())
    waits: list[Unavailable] = []

    async def take_deals() -> None:
        # A deal's replays go in order, so that each reads the timeline that the one before it cached.
        for replay in (replay for replays in deals for replay in replays):
            try:
                if waits or not await _replay(replaying, engine, replay):
                    return
            except Unavailable as wait:
                waits.append(wait)

    async with asyncio.TaskGroup() as group:
        for _ in range(_DEALS_AT_ONCE):
            group.create_task(take_deals())
    if waits:
        await replaying.postpone(str(waits[0]), waits[0].retry_after)
        return waits[0]
    await replaying.finish()
    return None


async def _replay(replaying: Replaying, engine: Engine, replay: Replay) -> bool:
    """False once the backtest is cancelled."""
    ports, meter = replaying.ports, None
    try:
        briefing = await replaying.briefing(replay)
        if briefing is None:
            return False
        agent = briefing.agent
        meter = Meter(
            ports, Account(briefing.workspace, Purpose.BACKTEST, True, replay.deal_id, agent.id, agent.slug)
        )
        rehearsal = await rehearse(meter.around(engine), briefing, ports.limits)
        replay = await replaying.judged(replay, briefing, rehearsal.conversation.agent_run, rehearsal.changes)
    except Unavailable:
        await replaying.record(replay, meter.spent if meter else Usage())
        raise
    except Exception as error:
        replay = replace(replay, status=RunStatus.FAILED, error=_told(error, replay))
    await replaying.record(replay, meter.spent if meter else Usage())
    return True


def _told(error: Exception, replay: Replay) -> str:
    if is_passing(error):
        raise error
    if isinstance(error, Refusal):
        return error.message
    error_id = secrets.token_hex(8)
    log.error("Unexpected error %s in %s", error_id, replay.id, exc_info=error)
    return f"Unexpected error. Its id in the server's log is {error_id}."
