"""Erasing a person from one event in the inbox."""

from dataclasses import dataclass

from domain.erasure import identity as identities
from domain.erasure.person_scrubbing import PersonScrubber, person_scrubber, words_of
from domain.people.erasures import Erasure
from domain.services.erasure.erased_events import keep_out
from domain.services.ports import Ports
from domain.services.ports.store import Reader
from domain.services.timeline.inbox import match_again, subject_of
from domain.timeline import inbox
from domain.timeline.events import Event


@dataclass(frozen=True, slots=True)
class EventTraces:
    """A waiting event that holds something of the person, and what takes it out."""

    event: Event
    scrubber: PersonScrubber

    @property
    def passages(self) -> int:
        return len(words_of(self.scrubber.identity, self.event).passages)


async def traces_in_waiting(reader: Reader, erasure: Erasure, event_id: str) -> EventTraces | None:
    """Returns None if the event no longer waits, or holds nothing of the person."""
    event = await reader.get(Event, event_id)
    if event is None or event.deal_id:
        return None
    originals = await reader.originals.find(event_id=event_id)
    identity = identities.in_inbox(erasure, event, identities.holds_address(erasure, [event, *originals]))
    scrubber = person_scrubber(identity, reader.config.workspace, [event])
    is_in_original = any(scrubber.redactor.spans(one.text) for one in originals)
    return EventTraces(event, scrubber) if is_in_original or scrubber.scrubbed(event) != event else None


async def erase_from_waiting(
    ports: Ports, workspace_id: str, erasure: Erasure, event_id: str
) -> EventTraces | None:
    """Does it in one transaction, and returns what it found."""
    async with ports.store.read(workspace_id) as reader:
        seen = await reader.get(Event, event_id)
    async with ports.store.system_write(workspace_id, subject_of(seen) if seen else event_id) as tx:
        if (traces := await traces_in_waiting(tx, erasure, event_id)) is None:
            return None
        keep_out(tx, [traces.event])
        if event_id in traces.scrubber.gone:
            tx.delete(traces.event)
        else:
            kept = traces.scrubber.scrubbed(traces.event)
            tx.delete(*await tx.originals.find(event_id=event_id))
            tx.delete(*await tx.inbox_keys.find(event_id=event_id))
            tx.save(kept, *inbox.entries(kept, tx.config, ()))
    await match_again(ports, workspace_id, [event_id])  # for its suggestions, which the person may have given
    return traces
