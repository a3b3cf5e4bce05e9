"""Importing files. The command line, a watched folder and importFile all come through here."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import BinaryIO

from domain.common.errors import DomainError, Invalid
from domain.deals.deals import Deal
from domain.imports.deal_rows import DealOptions
from domain.imports.imports import (
    BATCH_CHARACTERS,
    BATCH_EVENTS,
    ImportProblem,
    ImportReport,
    ReadEvent,
    ReadOptions,
    ReadOutcome,
    Skipped,
    holds_deals,
)
from domain.services.batching import batches, isolating_faults
from domain.services.imports.deal_import import import_deals
from domain.services.imports.dry_run import ImportDryRun
from domain.services.ports import Ports
from domain.services.ports.store import RollBack
from domain.services.timeline.intake import IntakeOutcome, IntakeResult, open_intake
from domain.services.timeline.timelines import queue_deferred_runs
from domain.timeline import ingest
from domain.timeline.events import EventKind, NewEvent
from domain.workspaces import access
from domain.workspaces.users import Actor, Role

_RUNS_IN_A_BATCH = 50
_NOT_FOR_ONE_DEAL = "A CSV file holds deals, so it cannot go on one deal."


@dataclass(frozen=True, slots=True)
class ImportFile:
    name: str
    open: Callable[[], BinaryIO]


@dataclass(frozen=True, slots=True)
class ImportOptions:
    deal_id: str | None = None  # by default, events are matched by their participants
    dry_run: bool = False
    at: datetime | None = None  # the date of what has none of its own
    deals: DealOptions = field(default_factory=DealOptions)


async def import_files(
    ports: Ports, actor: Actor, sources: Sequence[ImportFile], options: ImportOptions
) -> ImportReport:
    """Imports files, deals first so that the events beside them find them. The report says what was wrong."""
    access.require_role(actor, Role.MEMBER, Role.INTEGRATION)
    async with ports.store.read(actor.workspace_id) as reader:
        workspace = reader.config.workspace
        if options.deal_id is not None:
            access.workable_deal(
                actor, reader.config, await reader.get(Deal, options.deal_id), Role.INTEGRATION
            )
    if options.at:
        ingest.checked_time(NewEvent(EventKind.NOTE, (), occurred_at=options.at), ports.store.now(), "at")
    tables = [source for source in sources if holds_deals(source.name)]
    others = [source for source in sources if not holds_deals(source.name)]
    if tables and options.deal_id and not others:
        raise Invalid(_NOT_FOR_ONE_DEAL, "deal_id")

    report, dry_run = ImportReport(), ImportDryRun() if options.dry_run else None
    for source in tables:
        report.add(await _import_table(ports, actor, source, options, dry_run))
    events = _EventImport(ports, actor, options, report, dry_run)
    try:
        await events.read(others, ReadOptions(workspace.timezone, options.at))
    finally:  # what an interrupted import did store gets its runs too
        await events.queue_runs()
    return report


async def _import_table(
    ports: Ports, actor: Actor, source: ImportFile, options: ImportOptions, dry_run: ImportDryRun | None
) -> ImportReport:
    report = ImportReport()
    try:
        if options.deal_id:
            raise Invalid(_NOT_FOR_ONE_DEAL)
        with source.open() as stream:
            return await import_deals(ports, actor, source.name, stream, options.deals, dry_run=dry_run)
    except Invalid as refusal:
        report.add_problem(ImportProblem(source.name, refusal.message))
    except OSError as error:
        report.add_problem(_unreadable(source, error))
    return report


def _unreadable(source: ImportFile, error: OSError) -> ImportProblem:
    return ImportProblem(source.name, f"The file cannot be read: {error.strerror}.")


class _EventImport:
    def __init__(
        self,
        ports: Ports,
        actor: Actor,
        options: ImportOptions,
        report: ImportReport,
        dry_run: ImportDryRun | None,
    ) -> None:
        self._dry_run = dry_run
        self._ports, self._actor, self._options, self._report = ports, actor, options, report
        self._held: list[ReadEvent] = []  # so that a Maildir's files share transactions
        self._held_characters = 0
        self._redated: dict[str, ImportProblem] = {}
        self._deal_ids: set[str] = set()

    async def read(self, sources: Iterable[ImportFile], options: ReadOptions) -> None:
        for source in sources:
            try:
                stream = source.open()
            except OSError as error:
                self._report.add_problem(_unreadable(source, error))
                continue
            with stream:
                async for outcomes in self._ports.formats.read_events(source.name, stream, options):
                    for outcome in outcomes:
                        self._hold(outcome)
                    if len(self._held) >= BATCH_EVENTS or self._held_characters > BATCH_CHARACTERS:
                        await self._store()
        await self._store()

    async def queue_runs(self) -> None:
        """Queues one run for each deal, even if its events were there already: an earlier import may have crashed."""
        for batch in batches(sorted(self._deal_ids), _RUNS_IN_A_BATCH):
            with suppress(RollBack):
                async with self._ports.store.write(self._actor, *batch) as tx:
                    if self._dry_run:
                        self._dry_run.restore_deals(tx, batch)
                    self._report.runs += await queue_deferred_runs(tx, batch)
                    if self._dry_run:
                        raise RollBack

    def _hold(self, outcome: ReadOutcome) -> None:
        if isinstance(outcome, Skipped):
            self._report.skipped[outcome.reason] += 1
        elif isinstance(outcome, ImportProblem):
            self._report.add_problem(outcome)
        else:
            try:
                new = self._checked(outcome)
            except DomainError as refusal:
                self._report.add_problem(ImportProblem(outcome.location, refusal.message))
                return
            self._held.append(replace(outcome, event=new))
            self._held_characters += len(new.original or "") + sum(len(p.text) for p in new.passages)

    def _checked(self, read: ReadEvent) -> NewEvent:
        new, limits, now = read.event, self._ports.limits, self._ports.store.now()
        if ingest.is_in_future(new, now):  # a wrong clock is no reason to lose what was said
            message = f"Its date, {new.occurred_at:%Y-%m-%d}, is in the future, so it goes in without one."
            self._redated[read.location] = ImportProblem(read.location, message)
            new = replace(new, occurred_at=self._options.at, undated=self._options.at is None)
        if new.original:  # nor is a long history of quoted mail
            new = replace(new, original=new.original.encode()[: limits.event_bytes].decode(errors="ignore"))
        return ingest.checked_event(new, limits, now)

    async def _store(self) -> None:
        # A change to one occurrence follows its series, so the series goes first.
        held = sorted(self._held, key=lambda read: bool(read.event.meeting and read.event.meeting.replaces))
        self._held, self._held_characters = [], 0
        for read, message in await isolating_faults(self._ports.store, held, self._store_together):
            self._report.add_problem(ImportProblem(read.location, f"It could not be stored. {message}"))

    async def _store_together(self, held: Sequence[ReadEvent]) -> None:
        deal_id = self._options.deal_id
        batch = [(deal_id, read.event) for read in held]
        async with open_intake(
            self._ports, self._actor, batch, imported=True, dry_run=self._dry_run
        ) as intake:
            results = [
                await intake.take(ingest.aged(event, intake.tx.now), deal_id, read.event.original)
                for read, event in zip(held, intake.events, strict=True)
            ]
        for read, result in zip(held, results, strict=True):
            self._count(result, self._redated.pop(read.location, None))
            if read.caution and result.outcome in (IntakeOutcome.ADDED, IntakeOutcome.WAITING):
                self._report.add_problem(ImportProblem(read.location, read.caution))

    def _count(self, result: IntakeResult, redated: ImportProblem | None) -> None:
        report = self._report
        report.created += result.outcome is IntakeOutcome.ADDED
        report.updated += result.outcome is IntakeOutcome.UPDATED
        report.unchanged += result.outcome is IntakeOutcome.DUPLICATE
        report.waiting += result.outcome is IntakeOutcome.WAITING
        if result.reason:
            report.skipped[result.reason] += 1
        if result.event and result.event.deal_id:
            self._deal_ids.add(result.event.deal_id)
        if (
            redated
            and result.outcome in (IntakeOutcome.ADDED, IntakeOutcome.WAITING)
            and result.event
            and result.event.undated
        ):
            report.add_problem(redated)
