"""Reading across a seller's deals."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from domain import agenda
from domain.agenda import DealDay, SellerSight
from domain.deals import Deal, DealState, FieldValue, Task, TaskStatus
from domain.events import Event, EventKind
from domain.meetings import Appointment, appointments
from domain.runs import Run
from domain.services.many import by_deal
from domain.services.ports import Ports, Reader, Transaction


async def meetings_of(
    ports: Ports, reader: Reader, deal_ids: Sequence[str], start: datetime, end: datetime
) -> dict[str, list[Appointment]]:
    """Those that begin from `start` on and before `end`, by deal."""
    tick, found = timedelta(microseconds=1), defaultdict(list)
    for deal_id, events in (await by_deal(reader, Event, deal_ids, kind=EventKind.CALENDAR)).items():
        found[deal_id] = appointments(events, start - tick, end - tick, ports.occurrences)
    return found


async def deals_of_seller(ports: Ports, reader: Reader, user_id: str, timezone: str) -> list[DealDay]:
    zone = ZoneInfo(timezone)
    today = reader.now.astimezone(zone).date()
    midnight = datetime.combine(today, time.min, zone)
    deals = await reader.find(Deal, seller_id=user_id)
    ids = [deal.id for deal in deals]
    meetings = await meetings_of(ports, reader, ids, midnight, midnight + timedelta(days=agenda.DAYS_AHEAD))
    values = await by_deal(reader, FieldValue, ids)
    tasks = await by_deal(reader, Task, ids, status=TaskStatus.TODO)
    days = [
        DealDay(
            reader.config.playbooks[deal.playbook_id],
            DealState(deal, {v.key: v for v in values[deal.id]}, tasks={t.id: t for t in tasks[deal.id]}),
            meetings[deal.id],
        )
        for deal in deals
    ]
    return agenda.by_urgency(days, today)


async def note_sights(tx: Transaction, run: Run, deal_ids: Sequence[str]) -> None:
    known = {sight.deal_id for sight in await tx.find(SellerSight, user_id=run.subject_id)}
    tx.save(*(SellerSight(id, run.subject_id, run.created_at) for id in deal_ids if id not in known))


async def forget_deal(tx: Transaction, deal_id: str) -> None:
    """Deletes the sellers' runs whose requests may quote the deal. The sellers' documents stay theirs."""
    for sight in await tx.find(SellerSight, deal_id=deal_id):
        runs = await tx.find(Run, user_id=sight.user_id)
        tx.delete(*(run for run in runs if run.started_at and run.created_at >= sight.since))
