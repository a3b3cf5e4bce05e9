"""Erasing a person from a whole workspace, a deal at a time."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial

from domain.deals.former_ids import digest_of
from domain.erasure.identity import Identity, mention_test, people_in
from domain.erasure.person_scrubbing import PersonScrubber, person_scrubber, words_of
from domain.erasure.scrubbing import TEXT_ERASED
from domain.people.domains import company_domain, is_at
from domain.people.erasures import Erasure, keyed_hash, with_erased
from domain.runs.runs import RunStatus
from domain.services.erasure.deal_records import drop_transcripts, save_scrubbed
from domain.services.erasure.deals import erase_from_deal, runs_that_read, traces_on_deal
from domain.services.erasure.finding import FoundPerson, whom_to_erase
from domain.services.ports import Ports
from domain.services.ports.store import WORKSPACE, Reader
from domain.services.runs.corrections import start_afresh
from domain.services.runs.timers import set_timer
from domain.services.timeline.inbox import match_again, subject_of
from domain.services.workspaces.tokens import new_secret
from domain.timeline import inbox
from domain.timeline.events import Event
from domain.workspaces import access
from domain.workspaces.users import Actor, Role

ERASE_WORKFLOW = "erase-person"
# The caller does the work. By then it has as a rule finished, and the job finds nothing left to do.
_TAKEN_OVER_AFTER = timedelta(seconds=30)


@dataclass(slots=True)
class ErasureReport:
    deals: int = 0
    passages: int = 0
    waiting_events: int = 0
    addresses: list[str] = field(default_factory=list)
    namesakes: list[str] = field(default_factory=list)  # the addresses of others with the same name

    def count(self, passages: int | None, *, is_waiting: bool = False) -> None:
        """Counts a deal or a waiting event, unless `passages` is None: then the person was not there."""
        if passages is not None:
            self.passages += passages
            self.waiting_events += is_waiting
            self.deals += not is_waiting


async def erase_person(
    ports: Ports, actor: Actor, email: str | None, person_id: str | None, dry_run: bool
) -> ErasureReport:
    """Erases someone who is given by an address or an id, and returns once they are gone."""
    access.require_role(actor, Role.ADMIN)
    workspace_id = actor.workspace_id
    async with ports.store.read(workspace_id) as reader:
        found = await whom_to_erase(reader, ports.store.new_id("erasure"), email, person_id)
    erasure = found.erasure
    if dry_run:
        report = await _count(ports, workspace_id, erasure)
    else:
        await begin_erasure(ports, actor, found)
        report = await finish_erasure(ports, workspace_id, erasure.id)
    return replace(report, addresses=list(erasure.addresses), namesakes=found.namesakes)


async def begin_erasure(ports: Ports, actor: Actor, found: FoundPerson) -> None:
    """Blocks the person and takes them out of the playbooks, so that nothing new holds them from here on."""
    async with ports.store.write(actor, WORKSPACE) as tx:
        config, erasure = tx.config, found.erasure
        workspace = with_erased(config.workspace, erasure, found.calls, new_secret())

        def unlisted(blocked: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(entry for entry in blocked if entry not in erasure.addresses)

        users = [replace(user, blocked=unlisted(user.blocked)) for user in config.users.values()]
        tx.save(erasure, replace(workspace, blocked=unlisted(workspace.blocked)))
        tx.save(*(user for user in users if user != config.users[user.id]))
        documents = [one for playbook in config.playbooks.values() for one in playbook.documents.values()]
        records = [
            *documents,
            *await tx.revisions.find(document_id=[document.id for document in documents]),
            *(one for playbook in config.playbooks.values() for one in playbook.fields.values()),
        ]
        await save_scrubbed(tx, _scrubber_elsewhere(tx, erasure), records)
        set_timer(tx, ERASE_WORKFLOW, erasure.id, at=tx.now + _TAKEN_OVER_AFTER)


async def finish_erasure(ports: Ports, workspace_id: str, erasure_id: str) -> ErasureReport:
    """Erases the person from wherever they still are. It is safe to run again, and beside itself."""
    report = ErasureReport()
    async with ports.store.read(workspace_id) as reader:
        erasure = await reader.get(Erasure, erasure_id)
    if erasure is None:
        return report
    done: set[str] = set()
    # A search may pass an event or a deal just as it moves or merges, so it is repeated until it finds no more.
    while owners := await _owners(ports, workspace_id, erasure) - done:
        done |= owners
        for id in _with_prefix(owners, "event"):
            report.count(await _erase_from_waiting(ports, workspace_id, erasure, id), is_waiting=True)
        for id in _with_prefix(owners, "deal"):
            report.count(await erase_from_deal(ports, workspace_id, erasure, id))
        for id in _with_prefix(owners, "user"):
            await _erase_from_user(ports, workspace_id, erasure, id)
    await _erase_the_rest(ports, workspace_id, erasure, done)
    return report


async def _count(ports: Ports, workspace_id: str, erasure: Erasure) -> ErasureReport:
    report, owners = ErasureReport(), await _owners(ports, workspace_id, erasure)
    async with ports.store.read(workspace_id) as reader:
        for id in _with_prefix(owners, "deal"):
            traces = await traces_on_deal(reader, erasure, id)
            report.count(traces.passages if traces else None)
        for id in _with_prefix(owners, "event"):
            if waiting := await _waiting_traces(reader, erasure, id):
                event, scrubber = waiting
                report.count(len(words_of(scrubber.identity, event).passages), is_waiting=True)
    return report


async def _owners(ports: Ports, workspace_id: str, erasure: Erasure) -> set[str]:
    return {*erasure.deal_ids, *await ports.store.owners_of_text(workspace_id, mention_test(erasure))}


def _with_prefix(ids: Collection[str], prefix: str) -> list[str]:
    return sorted(id for id in ids if id.startswith(f"{prefix}_"))


def _scrubber_elsewhere(reader: Reader, erasure: Erasure) -> PersonScrubber:
    """Makes the scrubber for text that belongs to no deal and no event."""
    identity = Identity(erasure, by_name=not erasure.has_namesake)
    return person_scrubber(identity, partial(keyed_hash, reader.config.workspace))


async def _waiting_traces(
    reader: Reader, erasure: Erasure, event_id: str
) -> tuple[Event, PersonScrubber] | None:
    """Finds an event and its scrubber, if it still waits and holds something of the person."""
    event = await reader.get(Event, event_id)
    if event is None or event.deal_id:
        return None
    originals, people = await reader.originals.find(event_id=event_id), people_in((), [event])
    has_address = any(Identity(erasure, by_name=False).find_addresses(repr((event, originals))))
    # A call may name them without their address, beside colleagues who have theirs.
    domains = tuple(filter(None, map(company_domain, erasure.addresses)))
    is_theirs = has_address or any(is_at(one.email, domains) for one in people)
    by_name = is_theirs or not erasure.has_namesake
    identity = Identity(erasure, by_name=by_name, people=people)
    if any(map(identity.matches, people)):
        identity = Identity(erasure, by_name=by_name, by_part=True, people=people)
    scrubber = person_scrubber(identity, partial(keyed_hash, reader.config.workspace), [event])
    is_there = scrubber.scrubbed(event) != event or any(
        scrubber.redactor.spans(one.text) for one in originals
    )
    return (event, scrubber) if is_there else None


async def _erase_from_waiting(ports: Ports, workspace_id: str, erasure: Erasure, event_id: str) -> int | None:
    """Returns how many passages went, or None if the person was not there."""
    async with ports.store.read(workspace_id) as reader:
        seen = await reader.get(Event, event_id)
    async with ports.store.system_write(workspace_id, subject_of(seen) if seen else event_id) as tx:
        if (waiting := await _waiting_traces(tx, erasure, event_id)) is None:
            return None
        event, scrubber = waiting
        if event.id in scrubber.gone:
            tx.delete(event)
        else:
            kept = scrubber.scrubbed(event)
            tx.delete(
                *await tx.originals.find(event_id=event_id), *await tx.inbox_keys.find(event_id=event_id)
            )
            tx.save(kept, *inbox.entries(kept, tx.config, ()))
    await match_again(ports, workspace_id, [event_id])  # for its suggestions, which the person may have given
    return len(words_of(scrubber.identity, event).passages)


async def _erase_from_user(ports: Ports, workspace_id: str, erasure: Erasure, user_id: str) -> None:
    """Takes out what a seller's runs and documents hold besides the deals' text, such as a playbook's."""
    async with ports.store.system_write(workspace_id, user_id) as tx:
        scrubber = _scrubber_elsewhere(tx, erasure)
        discarded = await tx.discarded_events.find(user_id=user_id)
        tx.delete(*(one for one in discarded if scrubber.identity.is_in_id(one.external_id)))
        holding = await runs_that_read(tx, await tx.runs.find(user_id=user_id), erasure, scrubber)
        for run in (run for run in holding if run.status is RunStatus.RUNNING):
            await start_afresh(tx, run, "A person that it had read of was erased.")
        runs, documents = await tx.runs.find(user_id=user_id), await tx.documents.find(user_id=user_id)
        records = [
            *await drop_transcripts(tx, holding, await tx.agent_runs.find(run_id=[run.id for run in runs])),
            *await tx.revisions.find(document_id=[document.id for document in documents]),
            *await tx.changes.find(user_id=user_id),
            *documents,
            *runs,
        ]
        await save_scrubbed(tx, scrubber, records)
        tx.log(replace(TEXT_ERASED, user_id=user_id))


async def _erase_the_rest(ports: Ports, workspace_id: str, erasure: Erasure, owners: set[str]) -> None:
    """Deletes the person's own record, and at last that of the erasure."""
    backtest_ids = _with_prefix(owners, "backtest")
    async with ports.store.system_write(workspace_id, *backtest_ids) as tx:
        records = [
            *await tx.accounts.find(id=_with_prefix(owners, "account")),
            *await tx.people.find(id=set(_with_prefix(owners, "person")) - set(erasure.person_ids)),
            *await tx.backtests.find(id=backtest_ids),
        ]
        await save_scrubbed(tx, _scrubber_elsewhere(tx, erasure), records)
        terms = {*erasure.addresses, *erasure.names}
        for review in await tx.people_reviews.find():
            if terms.intersection(review.terms):
                tx.save(replace(review, terms=tuple(term for term in review.terms if term not in terms)))
        digests = [digest_of(workspace_id, address) for address in erasure.addresses]
        tx.delete(
            *await tx.former_ids.find(digest=digests), *await tx.people.find(id=erasure.person_ids), erasure
        )
