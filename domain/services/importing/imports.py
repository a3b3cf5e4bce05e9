"""Importing files. The command line, a watched folder and importFile all come through here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import BinaryIO

from domain.common.errors import Invalid, Refusal
from domain.deal.deals import Deal
from domain.importing.deal_rows import DealOptions
from domain.importing.imports import (
    BATCH_CHARACTERS,
    BATCH_EVENTS,
    Outcome,
    Problem,
    ReadEvent,
    ReadOptions,
    Report,
    Skipped,
    holds_deals,
)
from domain.services.importing.deal_import import import_deals
from domain.services.importing.dry_run import Rehearsal
from domain.services.many import batches
from domain.services.ports import Ports
from domain.services.timeline.intake import Fate, Intake, Taken
from domain.services.timeline.timelines import queue_owed_runs
from domain.timeline import ingest
from domain.timeline.events import EventKind, NewEvent
from domain.workspace import access
from domain.workspace.people import Actor, Role

_RUNS_IN_A_BATCH = 50
_NOT_FOR_ONE_DEAL = "A CSV file holds deals, so it cannot go on one deal."


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    open: Callable[[], BinaryIO]


@dataclass(frozen=True, slots=True)
class ImportOptions:
    deal_id: str | None = None  # by default, events are matched by their participants
    dry_run: bool = False
    at: datetime | None = None  # the date of what has none of its own
    deals: DealOptions = field(default_factory=DealOptions)


async def import_files(
    ports: Ports, actor: Actor, sources: Sequence[Source], options: ImportOptions
) -> Report:
    """Deals come first, so that the events beside them find them. What is wrong in a file is in the report."""
    access.require_role(actor, Role.MEMBER, Role.INTEGRATION)
    async with ports.store.read(actor.workspace_id) as reader:
        workspace = reader.config.workspace
        if options.deal_id is not None:
            access.workable_deal(actor, workspace, await reader.get(Deal, options.deal_id), Role.INTEGRATION)
    if options.at:
        ingest.checked_time(NewEvent(EventKind.NOTE, (), occurred_at=options.at), ports.clock(), "at")
    tables = [source for source in sources if holds_deals(source.name)]
    others = [source for source in sources if not holds_deals(source.name)]
    if tables and options.deal_id and not others:
        raise Invalid(_NOT_FOR_ONE_DEAL, "deal_id")

    report, for_deals, for_events = Report(), ports, ports
    if options.dry_run and others:
        rehearsal = Rehearsal(ports.store)
        for_deals, for_events = (
            replace(ports, store=s) for s in (rehearsal.for_deals(), rehearsal.for_events())
        )
    for source in tables:
        report.add(await _import_table(for_deals, actor, source, options))
    events = _EventImport(for_events, actor, options, report)
    try:
        await events.read(others, ReadOptions(workspace.timezone, options.at))
    finally:  # what an interrupted import did store gets its runs too
        await events.queue_runs()
    return report


async def _import_table(ports: Ports, actor: Actor, source: Source, options: ImportOptions) -> Report:
    report = Report()
    try:
        if options.deal_id:
            raise Invalid(_NOT_FOR_ONE_DEAL)
        with source.open() as stream:
            return await import_deals(
                ports, actor, source.name, stream, options.deals, dry_run=options.dry_run
            )
    except Invalid as refusal:
        report.add_problem(Problem(source.name, refusal.message))
    except OSError as error:
        report.add_problem(_unreadable(source, error))
    return report


def _unreadable(source: Source, error: OSError) -> Problem:
    return Problem(source.name, f"The file cannot be read: {error.strerror}.")


class _EventImport:
    def __init__(self, ports: Ports, actor: Actor, options: ImportOptions, report: Report) -> None:
        self._ports, self._actor, self._options, self._report = ports, actor, options, report
        self._held: list[ReadEvent] = []  # so that a Maildir's files share transactions
        self._held_characters = 0
        self._redated: dict[str, Problem] = {}
        self._deal_ids: set[str] = set()

    async def read(self, sources: Iterable[Source], options: ReadOptions) -> None:
        for source in sources:
            try:
                stream = source.open()
            except OSError as error:
                self._report.add_problem(_unreadable(source, error))
                continue
            with stream:
                async for outcomes in self._ports.read_events(source.name, stream, options):
                    for outcome in outcomes:
                        self._hold(outcome)
                    if len(self._held) >= BATCH_EVENTS or self._held_characters > BATCH_CHARACTERS:
                        await self._store()
        await self._store()

    async def queue_runs(self) -> None:
        """Also for deals whose events were there already: an import that crashed may owe them their run."""
        for batch in batches(sorted(self._deal_ids), _RUNS_IN_A_BATCH):
            async with self._ports.store.write(self._actor.workspace_id) as tx:
                self._report.runs += await queue_owed_runs(tx, batch)

    def _hold(self, outcome: Outcome) -> None:
        if isinstance(outcome, Skipped):
            self._report.skipped[outcome.reason] += 1
        elif isinstance(outcome, Problem):
            self._report.add_problem(outcome)
        else:
            try:
                new = self._checked(outcome)
            except Refusal as refusal:
                self._report.add_problem(Problem(outcome.location, refusal.message))
                return
            self._held.append(replace(outcome, event=new))
            self._held_characters += len(new.original or "") + sum(len(p.text) for p in new.passages)

    def _checked(self, read: ReadEvent) -> NewEvent:
        new, limits, now = read.event, self._ports.limits, self._ports.clock()
        if ingest.is_in_future(new, now):  # a wrong clock is no reason to lose what was said
            message = f"Its date, {new.occurred_at:%Y-%m-%d}, is in the future, so it goes in without one."
            self._redated[read.location] = Problem(read.location, message)
            new = replace(new, occurred_at=self._options.at, undated=self._options.at is None)
        if new.original:  # nor is a long history of quoted mail
            new = replace(new, original=new.original.encode()[: limits.event_bytes].decode(errors="ignore"))
        return ingest.checked_event(new, limits, now)

    async def _store(self) -> None:
        # A change to one occurrence follows its series, so the series goes first.
        held = sorted(self._held, key=lambda read: bool(read.event.meeting and read.event.meeting.replaces))
        deal_id = self._options.deal_id
        self._held, self._held_characters = [], 0
        if not held:
            return
        async with self._ports.store.write(self._actor.workspace_id) as tx:
            intake = Intake(self._ports, tx, self._actor)
            events = await intake.prepare([(deal_id, read.event) for read in held], imported=True)
            for read, event in zip(held, events, strict=True):
                taken = await intake.take(ingest.aged(event, tx.now), deal_id, read.event.original)
                self._count(taken, self._redated.pop(read.location, None))
                if read.caution and taken.fate in (Fate.ADDED, Fate.WAITING):
                    self._report.add_problem(Problem(read.location, read.caution))
            await intake.complete()

    def _count(self, taken: Taken, redated: Problem | None) -> None:
        report = self._report
        report.created += taken.fate is Fate.ADDED
        report.updated += taken.fate is Fate.UPDATED
        report.unchanged += taken.fate is Fate.DUPLICATE
        report.waiting += taken.fate is Fate.WAITING
        if taken.reason:
            report.skipped[taken.reason] += 1
        if taken.event and taken.event.deal_id:
            self._deal_ids.add(taken.event.deal_id)
        if redated and taken.fate in (Fate.ADDED, Fate.WAITING) and taken.event and taken.event.undated:
            report.add_problem(redated)
