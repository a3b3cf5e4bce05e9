"""Clearing a deal of the words of events that have been taken off it."""

from domain.common.errors import found
from domain.erasure.leftovers import leftovers, tasks_vouched_for
from domain.erasure.log_contents import former_events, quotes_in
from domain.erasure.redaction import REMOVED, Redactor
from domain.erasure.scrubbing import Scrubber
from domain.erasure.wording import Wording
from domain.services.erasure.deal_records import scrub_deal, whole_log
from domain.services.ports.store import Transaction
from domain.timeline.removal import Sources
from domain.workspaces.writers import WriterKind

_SHORTEST_SUBJECT = 2  # words; one alone, such as "Review", turns up anywhere


async def forget_events(tx: Transaction, deal_id: str, sources: Sources) -> None:
    """Call it once the gone events are deleted, and what rested on them is taken back."""
    state, gone = found(await tx.deal_state(deal_id), "deal"), {event.id: event for event in sources.gone}
    deal, log = state.deal, await whole_log(tx, state.deal.id)
    versions = [one for one in former_events(log) if one.id in gone]
    wording = Wording()
    wording.add(passage.text for one in versions for passage in one.passages)
    wording.add(item.in_context for item in quotes_in(log) if item.event_id in gone)
    wording.add((one.subject or "" for one in versions), _SHORTEST_SUBJECT)
    wording.discard([deal.name, *(one.subject or "" for one in sources.remaining)])
    wording.discard(passage.text for one in sources.remaining for passage in one.passages)
    vouched = {task.description for task in tasks_vouched_for(log, state).values()}
    for value in state.values.values():
        if value.text and (value.pinned or (value.writer and value.writer.kind is not WriterKind.AGENT)):
            vouched.add(value.text)
    scrubber = Scrubber(
        redactor=Redactor(REMOVED, wording.find),
        gone=gone,
        leftovers=leftovers(sources, log, state),
        fields=tx.config.playbooks[deal.playbook_id].fields,
        vouched=vouched,
    )
    await scrub_deal(tx, deal, scrubber, min(event.received_at for event in sources.gone))
