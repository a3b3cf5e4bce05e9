"""Erasing a person from one deal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial

from domain.common.errors import found
from domain.common.threads import in_thread
from domain.deals.changes import Change, ChangeKind
from domain.deals.deals import Deal
from domain.erasure import identity as identities
from domain.erasure.leftovers import Leftovers, leftovers
from domain.erasure.log_contents import MERGED_RUN, former_deals, former_events, quotes_in, with_merged_work
from domain.erasure.person_scrubbing import PersonScrubber, person_scrubber, silenced, words_of
from domain.erasure.scrubbing import Scrubber
from domain.people.erasures import Erasure, with_erased_texts
from domain.people.people import Person
from domain.runs.event_batches import EventBatch
from domain.runs.runs import Run
from domain.services.deals.contexts import context_of, record, timeline_of
from domain.services.erasure.deal_records import locking_to_scrub, save_scrubbed, scrub_deal, whole_log
from domain.services.erasure.erased_events import keep_out
from domain.services.people.linking import drop_unused_people
from domain.services.ports import Ports
from domain.services.ports.store import Reader, Transaction
from domain.services.runs.corrections import request_correction, restart_run
from domain.timeline import ingest, keys, removal
from domain.timeline.event_edits import consequences
from domain.timeline.events import Event, Original
from domain.timeline.keys import DealKey
from domain.timeline.removal import Sources
from domain.workspaces.config import Config
from domain.workspaces.writers import SYSTEM

_EVER = datetime(1970, 1, 1, tzinfo=UTC)
RUN_STOPPED = "A person that it had read of was erased."
_ERASED = "A person was erased from this deal, with their words and what rested on them."


@dataclass(frozen=True, slots=True)
class DealTraces:
    """A deal that holds something of the person, and what takes it out."""

    deal: Deal
    events: tuple[Event, ...]
    log: Sequence[Change]
    changed: Sequence[Event]  # those of its events that must go, or be rewritten
    originals: Sequence[Original]  # that must go
    scrubber: PersonScrubber

    @property
    def passages(self) -> int:
        return sum(len(words_of(self.scrubber.identity, event).passages) for event in self.events)


async def traces_on_deal(reader: Reader, erasure: Erasure, deal_id: str) -> DealTraces | None:
    """Returns None if the deal is gone or holds nothing of the person, as when its name is a namesake's."""
    if (deal := await reader.get(Deal, deal_id)) is None:
        return None
    events, log = await timeline_of(reader, deal_id), await reader.changes.find(deal_id=deal_id)
    originals = await reader.originals.find(event_id=[event.id for event in events])
    runs, documents = await reader.runs.find(deal_id=deal_id), await reader.documents.find(deal_id=deal_id)
    revisions = await reader.revisions.find(document_id=[document.id for document in documents])

    def look() -> tuple[DealTraces, bool]:
        has_address = identities.holds_address(erasure, [*events, *originals, *log])
        scrubber = _scrubber_of(reader.config, erasure, deal, events, log, has_address)
        changed = {event.id: event for event in events if scrubber.scrubbed(event) != event}
        dropped = [one for one in originals if one.event_id in changed or scrubber.redactor.spans(one.text)]
        others = (deal, *log, *runs, *revisions)
        is_there = has_address or changed or dropped or any(scrubber.scrubbed(one) != one for one in others)
        return DealTraces(deal, events, log, list(changed.values()), dropped, scrubber), bool(is_there)

    traces, is_there = await in_thread(look)
    if is_there or await runs_that_read(reader, runs, erasure, traces.scrubber):
        return traces
    return None


def _scrubber_of(
    config: Config,
    erasure: Erasure,
    deal: Deal,
    events: Sequence[Event],
    log: Sequence[Change],
    has_address: bool,
) -> PersonScrubber:
    versions, former = [deal, *former_deals(log)], former_events(log)
    team = [Person(user.name, user.email) for id in deal.team if (user := config.users.get(id))]
    people = {*identities.people_in(versions, [*events, *former]), *team}
    identity = identities.on_deal(erasure, deal, people, has_address)
    theirs = {one.lasting_id for version in versions for one in version.contacts if identity.matches(one)}
    others = {one.lasting_id for one in deal.contacts if not identity.matches(one)}
    return replace(
        person_scrubber(identity, config.workspace, events, former, quotes_in(log)),
        fields=config.playbooks[deal.playbook_id].fields,
        contact_ids=theirs - others - {""},
    )


async def runs_that_read(
    reader: Reader, runs: Sequence[Run], erasure: Erasure, scrubber: Scrubber
) -> list[Run]:
    """Finds the runs whose prompts or turns name the person, as they do if a playbook's document did."""
    may_mention, holding = identities.mention_test(erasure), []
    for run in runs:
        turns = await reader.turns.find(
            agent_run_id=[one.id for one in await reader.agent_runs.find(run_id=run.id)]
        )
        text = repr((await reader.prompt_texts.find(run_id=run.id), turns))
        if may_mention(text) and scrubber.redactor.spans(text):
            holding.append(run)
    return holding


async def erase_from_deal(
    ports: Ports, workspace_id: str, erasure: Erasure, deal_id: str
) -> DealTraces | None:
    """Does it in one transaction, and returns what it found."""
    async with locking_to_scrub(partial(ports.store.system_write, workspace_id), deal_id) as tx:
        if (traces := await traces_on_deal(tx, erasure, deal_id)) is None:
            return None
        await restart_run(tx, deal_id, RUN_STOPPED)
        scrubber = replace(traces.scrubber, leftovers=await _take_back(ports, tx, traces))
        await _keep_out(tx, erasure, traces)
        await _rewrite(tx, traces, scrubber)
        state = found(await tx.deal_state(deal_id), "deal")
        if traces.passages and state.deal.event_count:
            await request_correction(tx, state, _ERASED, background=True)
    return traces


async def _take_back(ports: Ports, tx: Transaction, traces: DealTraces) -> Leftovers:
    """Deletes the person's own events, and takes back what rested on their words alone.

    Returns what the deal's history still holds of that.
    """
    scrubber, deal_id = traces.scrubber, traces.deal.id
    identity = scrubber.identity
    own = [event for event in traces.events if event.id in scrubber.gone]
    remaining = tuple(silenced(identity, event) for event in traces.events if event.id not in scrubber.gone)
    spoken = [words_of(identity, each[0]) for each in scrubber.versions.values()]
    spoken = [event for event in spoken if event.passages or event.id in scrubber.gone]
    if not spoken:
        return Leftovers()
    documents = await tx.documents.find(deal_id=deal_id)
    revisions = await tx.revisions.find(document_id=[document.id for document in documents])
    log = with_merged_work(traces.log, revisions)
    agent_runs = await tx.agent_runs.find(run_id={change.run_id for change in log if change.run_id})
    batches = {one.id: one.part for one in agent_runs} | {
        MERGED_RUN: EventBatch(traces.deal.last_event_number)
    }
    sources = Sources(spoken, remaining, batches, scrubber.is_theirs)
    context = context_of(ports, tx, found(await tx.deal_state(deal_id), "deal"), remaining)
    deletions = [
        Change(ChangeKind.EVENT_DELETED, f"Erased: {one.kind}", one, None, one.id, SYSTEM) for one in own
    ]
    context = record(tx, context, [*deletions, *removal.taken_back(context, log, sources, SYSTEM)])
    emptied = [*remaining, *(replace(event, passages=()) for event in own)]
    context = record(tx, context, consequences(context, emptied, SYSTEM))
    if own:
        tx.save(ingest.without_events(context.state.deal, remaining, len(own)))
    return leftovers(sources, with_merged_work(await whole_log(tx, deal_id), revisions), context.state)


async def _keep_out(tx: Transaction, erasure: Erasure, traces: DealTraces) -> None:
    """Sees to it that no file or CRM brings back what is about to be taken out."""
    scrubber, deal = traces.scrubber, found(await tx.get(Deal, traces.deal.id), "deal")
    texts = erasure.full_names if deal.id in erasure.deal_ids else []
    if scrubber.scrubbed(deal.name) != deal.name:
        texts.append(deal.name)
    for value in await tx.field_values.find(deal_id=deal.id):
        if kept := scrubber.scrubbed(value):
            texts += [str(sent) for source, sent in value.last_sent.items() if kept.last_sent[source] != sent]
    tx.save(with_erased_texts(tx.config.workspace, deal, texts))
    keep_out(tx, traces.changed)


async def _rewrite(tx: Transaction, traces: DealTraces, scrubber: PersonScrubber) -> None:
    """Rewrites the deal, its events and all else of it, and makes its index entries anew."""
    before = found(await tx.get(Deal, traces.deal.id), "deal")
    deal = replace(scrubber.scrubbed(before), timeline_revision=before.timeline_revision + 1)
    events = [scrubber.scrubbed(event) for event in traces.events if event.id not in scrubber.gone]
    tx.delete(
        *traces.originals,
        *await tx.deal_keys.find(deal_id=deal.id),
        *await tx.thread_entries.find(deal_id=deal.id),
    )
    await save_scrubbed(tx, scrubber, [event for event in traces.events if event.id not in scrubber.gone])
    tx.save(
        deal,
        *(DealKey(deal.id, key) for key in keys.keys_of_deal(deal)),
        *(entry for event in events for entry in keys.thread_entries(event)),
    )
    await scrub_deal(tx, deal, scrubber, _EVER)
    contacts = (contact for one in (before, *former_deals(traces.log)) for contact in one.contacts)
    await drop_unused_people(tx, {one.person_id for one in contacts if scrubber.identity.matches(one)})
