"""Taking in live events."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.common.errors import DomainError, Invalid, LimitExceeded, NotFound
from domain.deals.changes import ChangeKind
from domain.services.batching import isolating_faults
from domain.services.ports import Ports
from domain.services.ports.store import Transaction
from domain.services.timeline.intake import IntakeOutcome, IntakeResult, open_intake
from domain.timeline import ingest
from domain.timeline.events import Event, NewEvent
from domain.workspaces import access
from domain.workspaces.users import Actor, Role

MOST_IN_A_BATCH = 200


@dataclass(frozen=True, slots=True)
class Ingested:
    event: Event | None  # None if it was skipped, or is where the caller may not read it
    duplicate: bool
    position: int | None  # in the change log, before the event's run starts; None unless it is on a deal
    skipped: str | None = None  # why


async def ingest_event(ports: Ports, actor: Actor, deal_id: str | None, new: NewEvent) -> Ingested:
    """Stores a live event. It returns only once the event and its pending run are committed."""
    [result] = await _store(ports, actor, [_checked(ports, actor, deal_id, new)])
    if isinstance(result, DomainError):
        raise result
    return result


async def ingest_events(
    ports: Ports, actor: Actor, batch: Sequence[tuple[str | None, NewEvent]]
) -> list[Ingested | DomainError]:
    """Stores live events, as a rule in one transaction. One that is refused does not hold back the others."""
    if len(batch) > MOST_IN_A_BATCH:
        raise LimitExceeded(f"A batch holds at most {MOST_IN_A_BATCH} events, not {len(batch)}.", "events")
    results: dict[int, Ingested | DomainError] = {}
    checked: dict[int, tuple[str | None, NewEvent]] = {}
    for index, (deal_id, new) in enumerate(batch):
        try:
            checked[index] = _checked(ports, actor, deal_id, new)
        except DomainError as refusal:
            results[index] = refusal

    async def store(indexes: Sequence[int]) -> None:
        results.update(zip(indexes, await _store(ports, actor, [checked[i] for i in indexes]), strict=True))

    for index, message in await isolating_faults(ports.store, list(checked), store):
        results[index] = Invalid(f"This event could not be stored. {message}")
    return [results[index] for index in range(len(batch))]


def _checked(ports: Ports, actor: Actor, deal_id: str | None, new: NewEvent) -> tuple[str | None, NewEvent]:
    if deal_id is None:
        access.require_role(actor, Role.MEMBER, Role.INTEGRATION)
    elif not deal_id:
        raise NotFound("There is no such deal.", "deal_id")
    return deal_id, ingest.checked_event(new, ports.limits, ports.store.now())


async def _store(
    ports: Ports, actor: Actor, batch: Sequence[tuple[str | None, NewEvent]]
) -> list[Ingested | DomainError]:
    results: list[IntakeResult | DomainError] = []
    async with open_intake(ports, actor, batch, imported=False) as intake:
        for (deal_id, new), event in zip(batch, intake.events, strict=True):
            try:
                results.append(await intake.take(event, deal_id, new.original))
            except DomainError as refusal:
                results.append(refusal)
        added_at = await _positions_of_duplicates(
            intake.tx, [r for r in results if isinstance(r, IntakeResult)]
        )

    def ingested(result: IntakeResult) -> Ingested:
        event = result.event if result.event and intake.may_show(result.event) else None
        position = added_at.get(event.id, intake.tx.position) if event and event.deal_id else None
        return Ingested(event, result.outcome is IntakeOutcome.DUPLICATE, position, result.reason)

    return [ingested(result) if isinstance(result, IntakeResult) else result for result in results]


async def _positions_of_duplicates(tx: Transaction, result: Sequence[IntakeResult]) -> dict[str | None, int]:
    events = [
        one.event
        for one in result
        if one.outcome is IntakeOutcome.DUPLICATE and one.event and one.event.deal_id
    ]
    if not events:
        return {}
    deal_ids, ids = [event.deal_id or "" for event in events], [event.id for event in events]
    added = await tx.changes.find(deal_id=deal_ids, key=ids, kind=ChangeKind.EVENT_ADDED)
    return {change.key: change.position for change in added}
