"""Remembering which events an erasure deleted or rewrote, so that no import brings them back as they were."""

from collections.abc import Iterable

from domain.people.erasures import ErasedEvent, event_digest, keyed_hash
from domain.services.ports.store import Reader, Transaction
from domain.timeline.events import Event


def keep_out(tx: Transaction, events: Iterable[Event]) -> None:
    digests = {event_digest(tx.config.workspace, event) for event in events if event.external_id}
    tx.save(*(ErasedEvent(digest, tx.now) for digest in digests))


async def erased_among(reader: Reader, events: Iterable[Event]) -> set[str]:
    """Returns the ids of those arriving events that are kept out."""
    workspace = reader.config.workspace
    if not workspace.erasure_key:
        return set()
    digests = {event.id: event_digest(workspace, event) for event in events}
    known = {one.digest for one in await reader.erased_events.find(digest=set(digests.values()))}
    return {id for id, digest in digests.items() if digest in known}


async def erased_file_ids(reader: Reader, ids: Iterable[str]) -> set[str]:
    """Returns those of these ids, each made from a file's own words, whose events are kept out."""
    workspace = reader.config.workspace
    if not workspace.erasure_key:
        return set()
    by_digest = {keyed_hash(workspace, id): id for id in ids}
    return {by_digest[one.digest] for one in await reader.erased_events.find(digest=by_digest.keys())}
