"""Keeping timers in step with the playbooks, and firing the cron triggers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from domain.deals.deals import Deal, DealState
from domain.playbooks.triggers import Trigger
from domain.runs import dispatch
from domain.runs.cron import CronTimer, cron_triggers, next_firing, seller_agents, turn_of
from domain.runs.runs import Cause, CauseKind
from domain.services.batching import batches
from domain.services.ports import Ports
from domain.services.ports.store import Reader, Transaction
from domain.services.runs.queueing import request_run, request_runs
from domain.services.runs.timers import CRON_WORKFLOW, MEETING_WORKFLOW, set_timer
from domain.services.timeline.directory import dispatch_states
from domain.timeline.meetings import lead_minutes

_CRON_TIMERS = "cron timers"  # as a subject to lock


async def review_timers(ports: Ports, workspace_id: str) -> None:
    """Brings the timers in line with the playbooks and the time zone. One that is still right is left alone."""
    async with ports.store.system_write(workspace_id, _CRON_TIMERS) as tx:
        wanted, timers = cron_triggers(tx.config), await tx.cron_timers.find()
        tx.delete(*(timer for timer in timers if timer.key not in wanted))
        for playbook_id, schedule, zone in wanted.keys() - {timer.key for timer in timers}:
            set_cron_timer(tx, playbook_id, schedule, zone, next_firing(schedule, zone, tx.now))

        minutes = {playbook.id: lead_minutes(playbook) for playbook in tx.config.playbooks.values()}
        stale = [t.deal_id for t in await tx.meeting_timers.find() if t.minutes != minutes.get(t.playbook_id)]
    for batch in batches(stale):
        async with ports.store.system_write(workspace_id) as tx:
            for deal_id in batch:
                set_timer(tx, MEETING_WORKFLOW, deal_id)


def set_cron_timer(tx: Transaction, playbook_id: str, schedule: str, timezone: str, at: datetime) -> None:
    tx.save(CronTimer(set_timer(tx, CRON_WORKFLOW, at=at), playbook_id, schedule, timezone, at))


async def fire_cron(ports: Ports, workspace_id: str, timer_id: str) -> None:
    """Queues a cron trigger's runs. Each batch commits with its progress, so no crash gives a deal two."""
    async with ports.store.read(workspace_id) as reader:
        timer, triggers = await _still_wanted(reader, timer_id)
        if timer is None:
            return
        open_deals = await _open_deals(reader, timer.playbook_id)
        sellers = {timer.playbook_id: {deal.seller_id for deal in open_deals}}
        for id in seller_agents(reader.config, timer).keys() - sellers.keys():
            sellers[id] = {deal.seller_id for deal in await _open_deals(reader, id)}

    per_deal = any(trigger.scope == "deal" for trigger in triggers)
    for batch in batches([deal.id for deal in open_deals if per_deal]):
        async with ports.store.system_write(workspace_id, _CRON_TIMERS, *batch) as tx:
            timer, triggers = await _still_wanted(tx, timer_id)
            if timer is None:
                return
            states = await dispatch_states(tx, [id for id in batch if id > timer.done_through])
            await _fire_for_deals(tx, timer, triggers, states)
            tx.save(replace(timer, done_through=max(batch[-1], timer.done_through)))

    user_ids = {id for of_playbook in sellers.values() for id in of_playbook if id}
    async with ports.store.system_write(workspace_id, _CRON_TIMERS, *user_ids) as tx:
        timer, triggers = await _still_wanted(tx, timer_id)
        if timer is None:
            return
        await _fire_for_sellers(tx, timer, sellers)
        tx.delete(timer)
        # From now, not from when it was due: after downtime it catches up once.
        set_cron_timer(tx, *timer.key, next_firing(timer.schedule, timer.timezone, max(tx.now, timer.due_at)))


async def _open_deals(reader: Reader, playbook_id: str) -> list[Deal]:
    playbook = reader.config.playbooks[playbook_id]
    ids = [deal.id for deal in await reader.deals.find(playbook_id=playbook_id)]
    return [state.deal for state in await dispatch_states(reader, ids) if not playbook.is_closed(state)]


async def _still_wanted(reader: Reader, timer_id: str) -> tuple[CronTimer | None, list[Trigger]]:
    """Finds a timer and its triggers, which may be gone before the review that deletes the timer has run."""
    timer = await reader.get(CronTimer, timer_id)
    if timer is None or timer.playbook_id not in reader.config.playbooks:
        return None, []
    return timer, cron_triggers(reader.config).get(timer.key, [])


async def _fire_for_deals(
    tx: Transaction, timer: CronTimer, triggers: Sequence[Trigger], states: Sequence[DealState]
) -> None:
    playbook = tx.config.playbooks[timer.playbook_id]
    per_deal = [trigger for trigger in triggers if trigger.scope == "deal"]
    wanted = [
        (state.deal.id, playbook.id, _cause(timer, [agent.id for agent in agents]))
        for state in states
        if state.deal.playbook_id == playbook.id
        and (agents := dispatch.agents_of(playbook, per_deal, state.values))
    ]
    await request_runs(tx, wanted)


async def _fire_for_sellers(
    tx: Transaction, timer: CronTimer, sellers: Mapping[str, set[str | None]]
) -> None:
    """Queues the runs of `sellers`, who are those with an open deal, by playbook."""
    due = seller_agents(tx.config, timer)
    for user in tx.config.users.values():
        theirs = {id: agents for id, agents in due.items() if user.id in sellers.get(id, ())}
        if user.active and (agents := turn_of(tx.config, timer.playbook_id, user.id, theirs)):
            cause = _cause(timer, [agent.id for agent in agents])
            await request_run(tx, cause, timer.playbook_id, user_id=user.id)


def _cause(timer: CronTimer, agent_ids: Sequence[str]) -> Cause:
    due = timer.due_at.astimezone(ZoneInfo(timer.timezone))
    return Cause(
        CauseKind.CRON,
        agent_ids=tuple(agent_ids),
        note=f"This is the scheduled run of {due:%A %Y-%m-%d %H:%M} ({timer.timezone}).",
        about=timer.schedule,
        timezone=timer.timezone,
        background=True,
    )
