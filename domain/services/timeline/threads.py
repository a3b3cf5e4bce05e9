"""Compares the mails of a thread as they reach a deal, in whichever order, so that words keep their authors."""

from collections import defaultdict
from collections.abc import Sequence

from domain.common.errors import found
from domain.common.limits import Limits
from domain.deals.changes import ChangeKind
from domain.deals.context import DealContext
from domain.services.ports.store import Transaction, Writes
from domain.services.runs.corrections import request_correction
from domain.services.timeline.timelines import change_events
from domain.timeline.events import Event, EventKind, Original
from domain.timeline.keys import thread_key
from domain.timeline.mail.threads import compared_ids, mended_replies
from domain.workspaces.writers import SYSTEM

_WORDS_CHANGED = "An earlier message arrived, and showed which words of a reply are its sender's."


async def follow_threads(limits: Limits, tx: Transaction, writes: Writes) -> None:
    """Mends the replies that have just reached a deal, and the stored replies to the mail that has."""
    added_ids = {change.key for change in writes.changes if change.kind is ChangeKind.EVENT_ADDED}
    added = {
        event.id: event
        for event in writes.saved(Event)
        if event.id in added_ids and event.deal_id and event.kind is EventKind.EMAIL
    }
    earlier_arrivals = await _stored_replies(tx, added)
    replies = [event for event in (*added.values(), *earlier_arrivals) if event.replies_to]
    if not replies:
        return
    events = [*added.values(), *earlier_arrivals]
    missing = {(one.deal_id, id) for one in replies for id in compared_ids(one)}
    missing -= {(one.deal_id, one.external_id) for one in events}
    ancestors = await tx.events.find(external_id={id for _, id in missing})
    events += [one for one in ancestors if (one.deal_id, one.external_id) in missing]

    originals = {one.event_id: one for one in writes.saved(Original)}
    stored = await tx.originals.find(event_id={one.id for one in events} - originals.keys())
    texts = {one.event_id: one.text for one in (*originals.values(), *stored)}
    changed: dict[str, list[tuple[Event, Event]]] = defaultdict(list)  # by deal
    for before, after in mended_replies(replies, events, texts, limits):
        if after.id in added:
            tx.save(after)  # nobody has read it yet
        else:
            changed[after.deal_id or ""].append((before, after))
    for deal_id, versions in changed.items():
        await _change(limits, tx, deal_id, versions)


async def _stored_replies(tx: Transaction, added: dict[str, Event]) -> list[Event]:
    """Finds the replies that reached their deal before the mail that they answer."""
    arrived = {(one.deal_id, thread_key(one.external_id)) for one in added.values() if one.external_id}
    entries = await tx.thread_entries.find(key={key for _, key in arrived})
    ids = {entry.event_id for entry in entries if (entry.deal_id, entry.key) in arrived}
    return await tx.events.find(id=ids - added.keys())


async def _change(
    limits: Limits, tx: Transaction, deal_id: str, versions: Sequence[tuple[Event, Event]]
) -> None:
    """Stores the replies, checks the quotes taken from them, and has the agents read them again."""
    state, config = found(await tx.deal_state(deal_id), "deal"), tx.config
    playbook = config.playbooks[state.deal.playbook_id]
    context = DealContext(config.workspace, playbook, state, tx.now, tx.new_id, limits)
    context = change_events(tx, context, versions, "Reply compared with the mail that it answers", SYSTEM)
    # An import that is still going on will start the run that reads them for the first time.
    not_started = {one.run_id for one in await tx.deferred_runs.find(deal_id=deal_id)}
    if any(after.run_id not in not_started for _, after in versions):
        await request_correction(tx, context.state, _WORDS_CHANGED, background=True)
