"""Keeping a deal's before-meeting timer in step with its calendar."""

from dataclasses import replace
from zoneinfo import ZoneInfo

from domain.deals.deals import Deal
from domain.runs import dispatch
from domain.runs.runs import Cause, CauseKind
from domain.services.ports import Ports
from domain.services.ports.store import Transaction, Writes
from domain.services.runs.queueing import request_run
from domain.services.runs.timers import MEETING_WORKFLOW, set_timer
from domain.timeline import meetings
from domain.timeline.events import Event, EventKind
from domain.timeline.meetings import Appointment, MeetingTimer, Occurrences, Reminder


async def set_meeting_timers(occurrences: Occurrences, tx: Transaction, writes: Writes) -> None:
    """Sets a deal's timer again when one of its meetings is added, changed or taken away."""
    replaced = [change.before for change in writes.changes if isinstance(change.before, Event)]
    deal_ids = {
        event.deal_id for event in (*writes.saved(Event), *replaced) if event.meeting and event.deal_id
    }
    for deal_id in sorted(deal_ids):
        await _settle(occurrences, tx, deal_id, None)


async def reset_meeting_timer(occurrences: Occurrences, tx: Transaction, deal_id: str) -> None:
    """Sets a locked deal's timer by the playbook that it follows now."""
    await _settle(occurrences, tx, deal_id, None)


async def fire_meetings(ports: Ports, workspace_id: str, job_id: str, deal_id: str) -> None:
    async with ports.store.system_write(workspace_id, deal_id) as tx:
        await _settle(ports.formats.occurrences, tx, deal_id, job_id)


async def _settle(occurrences: Occurrences, tx: Transaction, deal_id: str, job_id: str | None) -> None:
    """Fires what is due and sets the timer for what comes next. A meeting that is booked at short notice,
    or whose time came while no worker ran, is prepared for as long as it has not started."""
    deal = await tx.get(Deal, deal_id)
    if deal is None:
        return
    timer = next(iter(await tx.meeting_timers.find(deal_id=deal_id)), None)
    events = await tx.events.find(deal_id=deal_id, kind=EventKind.CALENDAR)
    minutes = meetings.lead_minutes(tx.config.playbooks[deal.playbook_id])
    ahead = meetings.appointments(events, tx.now, tx.now + meetings.HORIZON, occurrences)
    planned = meetings.reminders(ahead, minutes)

    fired = [reminder for reminder in (timer.fired if timer else ()) if reminder in planned]
    for reminder, appointment in planned.items():
        if reminder.at <= tx.now and reminder not in fired:
            await _fire(tx, deal, reminder, appointment)
            fired.append(reminder)

    due_at = meetings.next_look(events, list(planned), tx.now)
    if due_at is None:
        tx.delete(*filter(None, [timer]))
    elif timer and timer.due_at == due_at and timer.job_id != job_id:
        tx.save(replace(timer, playbook_id=deal.playbook_id, minutes=minutes, fired=tuple(fired)))
    else:
        job_id = set_timer(tx, MEETING_WORKFLOW, deal_id, at=due_at)
        tx.save(MeetingTimer(deal_id, deal.playbook_id, minutes, due_at, job_id, tuple(fired)))


async def _fire(tx: Transaction, deal: Deal, reminder: Reminder, appointment: Appointment) -> None:
    playbook, event = tx.config.playbooks[deal.playbook_id], appointment.event
    triggers = [trigger for trigger in playbook.script.triggers if trigger.minutes == reminder.minutes]
    values = {value.key: value for value in await tx.field_values.find(deal_id=deal.id)}
    if agents := dispatch.agents_of(playbook, triggers, values):
        start = appointment.start.astimezone(ZoneInfo(tx.config.workspace.timezone))
        note = (
            f"A meeting starts on {start:%A %Y-%m-%d at %H:%M}. Its invitation is event n={event.number}, "
            f"with the title {event.subject or ''!r:.200} and the attendees {appointment.attendees!r:.600}."
        )
        agent_ids = tuple(agent.id for agent in agents)
        cause = Cause(
            CauseKind.BEFORE_MEETING,
            agent_ids=agent_ids,
            note=note,
            about=reminder.meeting,
            starts_at=reminder.start,
        )
        await request_run(tx, cause, playbook.id, deal_id=deal.id)
