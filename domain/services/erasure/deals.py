"""Erasing a person from one deal."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial

from domain.common.errors import found
from domain.deals.changes import Change, ChangeKind
from domain.deals.deals import Deal
from domain.erasure import identity as identities
from domain.erasure.leftovers import leftovers
from domain.erasure.log_contents import former_deals, former_events, quotes_in
from domain.erasure.person_scrubbing import PersonScrubber, person_scrubber, silenced, words_of
from domain.erasure.scrubbing import Scrubber
from domain.people.erasures import Erasure, keyed_hash
from domain.people.people import Person
from domain.runs.runs import Run
from domain.services.deals.contexts import context_of, record, timeline_of
from domain.services.erasure.deal_records import locking_to_scrub, save_scrubbed, scrub_deal, whole_log
from domain.services.people.linking import drop_unused_people
from domain.services.ports import Ports
from domain.services.ports.store import Reader, Transaction
from domain.services.runs.corrections import request_correction, restart_run
from domain.timeline import ingest, keys, removal
from domain.timeline.event_edits import consequences
from domain.timeline.events import Event, Original
from domain.timeline.keys import DealKey
from domain.timeline.removal import Sources
from domain.workspaces.writers import SYSTEM

_EVER = datetime(1970, 1, 1, tzinfo=UTC)
_ERASED = "A person was erased from this deal, with their words and what rested on them."


@dataclass(frozen=True, slots=True)
class DealTraces:
    """A deal that holds something of the person, and what takes it out."""

    deal: Deal
    events: tuple[Event, ...]
    log: Sequence[Change]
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
    config, former = reader.config, former_events(log)

    def look() -> tuple[DealTraces, bool]:
        team = [Person(user.name, user.email) for id in deal.team if (user := config.users.get(id))]
        people = identities.people_in([deal, *former_deals(log)], [*events, *former]) | set(team)
        by_address = identities.Identity(erasure, by_name=False)
        has_address = any(any(by_address.find_addresses(repr(one))) for one in (*events, *originals, *log))
        identity = identities.on_deal(erasure, deal, people, has_address)
        scrubber = person_scrubber(
            identity, partial(keyed_hash, config.workspace), events, former, quotes_in(log)
        )
        scrubber.fields = config.playbooks[deal.playbook_id].fields
        contacts = {one for version in (deal, *former_deals(log)) for one in version.contacts}
        others = {one.lasting_id for one in deal.contacts if not identity.matches(one)}
        scrubber.contact_ids = {one.lasting_id for one in contacts if identity.matches(one)} - others - {""}
        changed = {event.id for event in events if scrubber.scrubbed(event) != event}
        dropped = [one for one in originals if one.event_id in changed or scrubber.redactor.spans(one.text)]
        is_there = (
            has_address
            or dropped
            or changed
            or any(scrubber.scrubbed(one) != one for one in (deal, *log, *runs, *revisions))
        )
        return DealTraces(deal, events, log, dropped, scrubber), bool(is_there)

    traces, is_there = await asyncio.to_thread(look)
    if is_there or await runs_that_read(reader, runs, erasure, traces.scrubber):
        return traces
    return None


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


async def erase_from_deal(ports: Ports, workspace_id: str, erasure: Erasure, deal_id: str) -> int | None:
    """Does it in one transaction. Returns how many passages went, or None if the person was not there."""
    async with locking_to_scrub(partial(ports.store.system_write, workspace_id), deal_id) as tx:
        if (traces := await traces_on_deal(tx, erasure, deal_id)) is None:
            return None
        await restart_run(tx, deal_id, "A person that it had read of was erased.")
        await _take_back(ports, tx, traces)
        await _rewrite(tx, traces)
        state = found(await tx.deal_state(deal_id), "deal")
        if traces.passages and state.deal.event_count:
            await request_correction(tx, state, _ERASED, background=True)
    return traces.passages


async def _take_back(ports: Ports, tx: Transaction, traces: DealTraces) -> None:
    """Deletes the person's own events, and takes back what rested on their words alone."""
    scrubber, log, deal_id = traces.scrubber, traces.log, traces.deal.id
    identity = scrubber.identity
    own = [event for event in traces.events if event.id in scrubber.gone]
    remaining = tuple(silenced(identity, event) for event in traces.events if event.id not in scrubber.gone)
    spoken = [words_of(identity, each[0]) for each in scrubber.versions.values()]
    spoken = [event for event in spoken if event.passages or event.id in scrubber.gone]
    if not spoken:
        return
    agent_runs = await tx.agent_runs.find(run_id={change.run_id for change in log if change.run_id})
    sources = Sources(spoken, remaining, {one.id: one.part for one in agent_runs}, scrubber.is_theirs)
    context = context_of(ports, tx, found(await tx.deal_state(deal_id), "deal"), remaining)
    deletions = [
        Change(ChangeKind.EVENT_DELETED, f"Erased: {one.kind}", one, None, one.id, SYSTEM) for one in own
    ]
    context = record(tx, context, [*deletions, *removal.taken_back(context, log, sources, SYSTEM)])
    emptied = [*remaining, *(replace(event, passages=()) for event in own)]
    context = record(tx, context, consequences(context, emptied, SYSTEM))
    if own:
        tx.save(ingest.without_event(context.state.deal, remaining, len(own)))
    scrubber.leftovers = leftovers(sources, await whole_log(tx, deal_id), context.state)


async def _rewrite(tx: Transaction, traces: DealTraces) -> None:
    scrubber, before = traces.scrubber, found(await tx.get(Deal, traces.deal.id), "deal")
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
