"""Adding events to deals' timelines and changing them, within one transaction."""

from collections.abc import Sequence
from dataclasses import replace

from domain.common.errors import found
from domain.deals.changes import Change, ChangeKind
from domain.deals.context import DealContext
from domain.imports.imports import DeferredRun
from domain.runs import dispatch
from domain.runs.runs import Cause, CauseKind, Run
from domain.services.deals.contexts import context_of, record
from domain.services.ports import Ports
from domain.services.ports.store import Transaction
from domain.services.runs.queueing import enqueue, queued_run, request_run
from domain.services.timeline.directory import DealDirectory
from domain.timeline import event_edits, ingest, keys
from domain.timeline.events import Event, EventKind, Placement
from domain.workspaces.writers import Writer, WriterKind


class TimelineWriter:
    """Adds and changes events. The transaction must lock every deal that changes, and end with `complete`."""

    def __init__(self, ports: Ports, tx: Transaction, writer: Writer) -> None:
        self.directory = DealDirectory(tx)
        self._ports, self._tx, self._writer = ports, tx, writer
        self._run_ids: dict[tuple[str, EventKind], str | None] = {}
        self._deferred: dict[str, DeferredRun] | None = None
        self._out_of_inbox: list[str] = []

    async def defer_runs(self) -> None:
        """From here on, leaves runs for `queue_deferred_runs` to start. Load the deals first."""
        deferred = await self._tx.deferred_runs.find(deal_id=self.directory.deals)
        self._deferred = {one.deal_id: one for one in deferred}

    async def add_from_inbox(self, event: Event, deal_id: str, placement: Placement) -> Event:
        """Moves a waiting event to a deal. If the deal has a copy already, that is kept instead."""
        if event.external_id and (
            same := await self._tx.events.find(deal_id=deal_id, external_id=event.external_id)
        ):
            self._tx.delete(event)
            return same[0]
        self._out_of_inbox.append(event.id)
        return await self.add(event, deal_id, placement)

    async def add(self, event: Event, deal_id: str, placement: Placement) -> Event:
        """Puts an event on a deal, and requests the run that will read it."""
        tx, deal = self._tx, self.directory.deals[deal_id]
        if (deal_id, event.kind) not in self._run_ids:
            self._run_ids[deal_id, event.kind] = await self._run_for(deal_id, event.kind)
        event = replace(
            ingest.on_deal(event, deal, tx.config),
            number=deal.last_event_number + 1,
            run_id=self._run_ids[deal_id, event.kind],
            placement=placement,
        )
        deal = self.directory.deals[deal_id] = ingest.with_event(deal, event)
        threads = keys.thread_entries(event)
        self.directory.add_threads(threads)
        tx.save(event, deal, *threads)
        message = f"New {event.kind}"
        tx.log(Change(ChangeKind.EVENT_ADDED, message, key=event.id, writer=self._writer, deal_id=deal_id))
        return event

    async def change(self, deal_id: str, versions: Sequence[tuple[Event, Event]], message: str) -> None:
        """Replaces events, each given as before and after, and checks the quotes that were taken from them."""
        context = context_of(self._ports, self._tx, found(await self._tx.deal_state(deal_id), "deal"))
        self.directory.deals[deal_id] = change_events(
            self._tx, context, versions, message, self._writer
        ).state.deal

    async def replace_words(self, stored: Event, latest: Event, deal_id: str) -> Event:
        """Puts a later version in an event's place. It gets a new number, so that the agents read it again."""
        deal = self.directory.deals[deal_id]
        if (deal_id, latest.kind) not in self._run_ids:
            self._run_ids[deal_id, latest.kind] = await self._run_for(deal_id, latest.kind)
        latest = replace(
            ingest.on_deal(latest, deal, self._tx.config),
            number=deal.last_event_number + 1,
            run_id=self._run_ids[deal_id, latest.kind],
        )
        await self.change(deal_id, [(stored, latest)], "Replaced by a later version of its file")
        deal = self.directory.deals[deal_id]
        self.directory.deals[deal_id] = replace(
            deal, deleted_events=deal.deleted_events + 1
        )  # its old number
        self._tx.save(self.directory.deals[deal_id])
        return latest

    async def complete(self) -> None:
        self._tx.delete(*await self._tx.inbox_keys.find(event_id=self._out_of_inbox))

    async def _run_for(self, deal_id: str, kind: EventKind) -> str | None:
        tx, playbook_id = self._tx, self.directory.deals[deal_id].playbook_id
        values = self.directory.values[deal_id]
        if not dispatch.agents_for_events(tx.config.playbooks[playbook_id], [kind], values):
            return None
        if self._deferred is None:
            cause = Cause(CauseKind.EVENT, kind, background=self._writer.kind is WriterKind.SYSTEM)
            return (await request_run(tx, cause, playbook_id, deal_id=deal_id)).id
        deferred = self._deferred.get(deal_id) or DeferredRun(deal_id, tx.new_id("run"))
        if kind not in deferred.kinds:
            self._deferred[deal_id] = replace(deferred, kinds=(*deferred.kinds, kind))
            tx.save(self._deferred[deal_id])
        return deferred.run_id


def change_events(
    tx: Transaction,
    context: DealContext,
    versions: Sequence[tuple[Event, Event]],
    message: str,
    writer: Writer,
) -> DealContext:
    """Replaces a deal's events, each given as before and after, and checks the quotes taken from them."""
    changes = [
        Change(ChangeKind.EVENT_CHANGED, message, before, after, after.id, writer)
        for before, after in versions
    ]
    changes += event_edits.consequences(context, [after for _, after in versions], writer)
    tx.save(*(entry for _, after in versions for entry in keys.thread_entries(after)))
    return with_new_timeline_revision(tx, record(tx, context, changes))


def with_new_timeline_revision(tx: Transaction, context: DealContext) -> DealContext:
    """Stores that a deal's events have changed, so that a run reads them again."""
    deal = replace(context.state.deal, timeline_revision=context.state.deal.timeline_revision + 1)
    tx.save(deal)
    return replace(context, state=replace(context.state, deal=deal))


async def queue_deferred_runs(tx: Transaction, deal_ids: Sequence[str]) -> int:
    """Queues the runs that an import put off for these locked deals, and returns how many."""
    deferred = await tx.deferred_runs.find(deal_id=deal_ids)
    directory = DealDirectory(tx)
    await directory.load({one.deal_id for one in deferred})
    for one in deferred:
        deal = directory.deals[one.deal_id]
        causes = tuple(Cause(CauseKind.EVENT, kind, background=True) for kind in one.kinds)
        if queued := await queued_run(tx, deal.playbook_id, deal.id, None):
            for cause in causes:
                await request_run(tx, cause, deal.playbook_id, deal_id=deal.id)
            events = await tx.events.find(deal_id=deal.id, run_id=one.run_id)
            tx.save(*(replace(event, run_id=queued.id) for event in events))
        else:
            enqueue(tx, Run(one.run_id, deal.playbook_id, deal.id, None, causes, tx.now))
    tx.delete(*deferred)
    return len(deferred)
