"""A person's edit of a stakeholder, and keeping stakeholders in step with contacts and events."""

from collections import defaultdict
from collections.abc import Mapping

from domain.common.errors import StaleRevision, found
from domain.common.limits import Limits
from domain.deals import writes as field_writes
from domain.deals.changes import ChangeKind
from domain.deals.context import DealContext
from domain.deals.deals import Deal
from domain.people import stakeholder_changes
from domain.people.engagement import Engagement, engagements
from domain.people.people import Contact
from domain.people.stakeholders import Trait, key_of, stakeholders_of
from domain.services.batching import by_deal
from domain.services.deals.contexts import record, working_on
from domain.services.ports import Ports
from domain.services.ports.store import Transaction, Writes
from domain.timeline.events import Event
from domain.workspaces.users import Actor
from domain.workspaces.writers import writer_of


async def update_stakeholder(
    ports: Ports,
    actor: Actor,
    deal_id: str,
    contact_id: str,
    values: Mapping[Trait, str | None],
    pin: bool,
    expected_revisions: Mapping[Trait, int | None],
) -> None:
    async with working_on(ports, actor, deal_id) as (tx, context):
        matches = (one for one in stakeholders_of(context.state.deal) if one.lasting_id == contact_id)
        contact = found(next(matches, None), "stakeholder", "id")
        for trait, value in values.items():
            key, seen = key_of(contact, trait), expected_revisions[trait]
            write = field_writes.Write(key, value, writer_of(actor), seen_revision=seen, pin=pin)
            try:
                context = record(tx, context, field_writes.decide(context, write).changes)
            except StaleRevision as refusal:
                raise StaleRevision(refusal.message, f"expected_{trait}_revision") from None


async def follow_departures(limits: Limits, tx: Transaction, writes: Writes) -> None:
    """Settles the role and stance of each contact who has been removed, or merged with another."""
    departed: dict[str, list[Contact]] = defaultdict(list)
    for change in writes.changes:
        if isinstance(change.before, Deal) and isinstance(change.after, Deal):
            departed[change.after.id] += stakeholder_changes.departed(change.before, change.after)
    for deal_id, contacts in departed.items():
        if contacts and (state := await tx.deal_state(deal_id)):
            playbook = tx.config.playbooks[state.deal.playbook_id]
            context = DealContext(tx.config.workspace, playbook, state, tx.now, tx.new_id, limits)
            present = {contact.lasting_id for contact in stakeholders_of(state.deal)}
            for contact in contacts:
                if contact.lasting_id not in present:
                    context = record(tx, context, stakeholder_changes.after_departure(context, contact))


async def track_engagement(tx: Transaction, writes: Writes) -> None:
    """Adds new events to the stored engagements. After other changes, works them out from the whole timeline."""
    new_events = by_deal(event for event in writes.saved(Event) if event.deal_id)
    outdated = _outdated_deals(writes)
    deleted = {change.key for change in writes.changes if change.kind is ChangeKind.DEAL_DELETED}
    deals = {deal.id: deal for deal in writes.saved(Deal) if deal.id in new_events and deal.id not in deleted}
    deals |= {deal.id: deal for deal in await tx.deals.find(id=outdated)}
    stored = by_deal(await tx.engagements.find(deal_id=deals.keys()))
    for id, deal in deals.items():
        before = {one.contact_id: one for one in stored[id]}
        if id in outdated:
            after = engagements(deal, await tx.events.find(deal_id=id))
        else:
            after = engagements(deal, new_events[id], before)
        tx.delete(*(one for key, one in before.items() if key not in after))
        tx.save(*(one for key, one in after.items() if one != before.get(key, Engagement(id, key))))


def _outdated_deals(writes: Writes) -> set[str]:
    edits = (ChangeKind.EVENT_CHANGED, ChangeKind.EVENT_DELETED)
    with_other_events = {
        change.deal_id for change in writes.changes if change.kind in edits and change.deal_id
    }
    return with_other_events | {
        id
        for id, (before, after) in writes.deal_changes.items()
        if before and after.event_count and before.contacts != after.contacts
    }
