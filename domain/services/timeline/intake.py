"""Deciding where each of a batch of events goes: to a deal, to the inbox, or nowhere."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from domain.services.ports import Ports, Transaction
from domain.services.timeline.timelines import TimelineWriter
from domain.timeline import inbox, ingest, matching
from domain.timeline.event_edits import latest_version
from domain.timeline.events import Event, NewEvent, Original
from domain.timeline.inbox import DiscardedEvent, InboxKey
from domain.workspaces import access
from domain.workspaces.users import Actor, Role


class IntakeOutcome(Enum):
    ADDED = auto()
    UPDATED = auto()
    DUPLICATE = auto()
    WAITING = auto()
    SKIPPED = auto()


@dataclass(frozen=True, slots=True)
class IntakeResult:
    outcome: IntakeOutcome
    event: Event | None = None
    reason: str | None = None  # for skipping it


class Intake:
    """The transaction must lock the workspace, unless every event names the one deal that it locks."""

    def __init__(self, ports: Ports, tx: Transaction, actor: Actor) -> None:
        self._tx, self._actor = tx, actor
        self._timelines = TimelineWriter(ports, tx, actor)
        self._directory = self._timelines.directory
        self._stored: dict[str, dict[str, Event]] = defaultdict(dict)  # by external id, then by id
        self._discarded: set[str] = set()

    async def prepare(self, batch: Sequence[tuple[str | None, NewEvent]], imported: bool) -> list[Event]:
        """Loads all that the batch needs, and gives its events as they are apart from any deal."""
        tx = self._tx
        events = [ingest.unplaced(new, tx.new_id("event"), tx.config, tx.now) for _, new in batch]
        named = {deal_id for deal_id, _ in batch if deal_id}
        unnamed = [event for (deal_id, _), event in zip(batch, events, strict=True) if not deal_id]
        ids = sorted({id for event in events for id in (event.external_id, _series_id(event)) if id})
        # A client's own ids, unlike a file's, may repeat on any number of other deals.
        where = {} if unnamed or imported else {"deal_id": sorted(named)}
        stored = await tx.find(Event, external_id=ids, **where) if ids else []
        for event in stored:
            self._remember(event)
        if ids and unnamed:
            discarded = await tx.find(DiscardedEvent, user_id=self._actor.user.id, external_id=ids)
            self._discarded = {one.external_id for one in discarded}
        await self._directory.load_for(unnamed, named | {event.deal_id for event in stored if event.deal_id})
        if imported:
            await self._timelines.defer_runs()
        return events

    async def take(self, event: Event, deal_id: str | None, original: str | None) -> IntakeResult:
        """Raises a Refusal, before it writes anything, if the actor may not work on the named deal."""
        if deal_id:
            deal = self._directory.deals.get(deal_id)
            access.workable_deal(self._actor, self._tx.config.workspace, deal, Role.INTEGRATION)
        twin = self._twin(event, deal_id)
        if twin and twin.deal_id:
            result = await self._update(twin, twin.deal_id, event)
        else:
            result = await self._place(event, deal_id, twin)
        if result.event and result.outcome is not IntakeOutcome.DUPLICATE:
            self._remember(result.event)
            if original and (twin is None or result.outcome is IntakeOutcome.UPDATED):
                self._tx.save(Original(result.event.id, original))
            elif (
                result.outcome is IntakeOutcome.UPDATED
                and event.meeting
                and not matching.is_bare_cancellation(event)
            ):
                self._tx.delete(Original(result.event.id, ""))
        return result

    async def complete(self) -> None:
        await self._timelines.complete()

    async def _update(self, stored: Event, deal_id: str, given: Event) -> IntakeResult:
        if given.meeting:
            given = ingest.on_deal(given, self._directory.deals[deal_id], self._tx.config)
        latest = latest_version(stored, given)
        if latest is stored:
            return IntakeResult(IntakeOutcome.DUPLICATE, stored)
        is_off = latest.meeting and latest.meeting.cancelled
        message = "Meeting cancelled" if is_off else "Meeting updated" if latest.meeting else "Date given"
        await self._timelines.change(deal_id, [(stored, latest)], message)
        return IntakeResult(IntakeOutcome.UPDATED, latest)

    async def _place(self, given: Event, deal_id: str | None, waiting: Event | None) -> IntakeResult:
        tx, user = self._tx, self._actor.user
        event = replace(latest_version(waiting, given), sender_id=waiting.sender_id) if waiting else given
        if not deal_id and event.external_id in self._discarded:
            return IntakeResult(IntakeOutcome.SKIPPED, reason="discarded or deleted earlier")
        if deal_id := deal_id or self._deal_of_series(event) or self._directory.match(event, user):
            return IntakeResult(
                IntakeOutcome.ADDED,
                await self._timelines.add(replace(event, historic=given.historic), deal_id),
            )
        if event == waiting:
            return IntakeResult(IntakeOutcome.DUPLICATE, waiting)
        if waiting:
            tx.delete(*await tx.find(InboxKey, event_id=waiting.id))
        elif reason := matching.reason_to_skip(event):
            return IntakeResult(IntakeOutcome.SKIPPED, reason=reason)
        else:
            event = replace(event, sender_id=user.id)
        tx.save(event, *inbox.entries(event, tx.config))
        return IntakeResult(IntakeOutcome.UPDATED if waiting else IntakeOutcome.WAITING, event)

    def _twin(self, event: Event, deal_id: str | None) -> Event | None:
        """The same event as stored already, if it is where the actor may know of it."""
        stored = self._stored.get(event.external_id or "", {}).values()
        target = stored and (deal_id or self._directory.match(event, self._actor.user))
        there = [one for one in stored if target and one.deal_id == target]
        alike = [one for one in stored if ingest.is_alike(one, event)]
        elsewhere = [] if deal_id else [one for one in alike if self._is_on_own_deal(one)]
        waiting = [one for one in alike if not one.deal_id and inbox.sees(self._actor, one)]
        return next(iter([*there, *elsewhere, *waiting]), None)

    def _deal_of_series(self, event: Event) -> str | None:
        """A change to one occurrence goes where its series is, whoever it lists."""
        series = self._stored.get(_series_id(event) or "", {}).values()
        return next((one.deal_id for one in series if one.meeting and self._is_on_own_deal(one)), None)

    def _is_on_own_deal(self, event: Event) -> bool:
        return self._directory.allows(event.deal_id or "", self._actor.user)

    def _remember(self, event: Event) -> None:
        if event.external_id:
            self._stored[event.external_id][event.id] = event


def _series_id(event: Event) -> str | None:
    return event.meeting.uid if event.meeting and event.meeting.replaces else None
