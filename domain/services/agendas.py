"""Reading across a seller's deals."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from domain import agenda
from domain.agenda import DealDay
from domain.deals import Deal, DealState, FieldValue, Task, TaskStatus
from domain.events import Event, EventKind
from domain.meetings import Appointment, appointments
from domain.services.many import by_deal
from domain.services.ports import Ports, Reader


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
