"""Going over earlier events and the inbox, once users or the workspace's domains have changed."""

from dataclasses import replace

from domain.deals.deals import Deal
from domain.people import contacts, reviews
from domain.people.domains import is_at
from domain.people.people import Contact, Side
from domain.people.reviews import UPGRADE, PeopleReview
from domain.services.batching import batches
from domain.services.people.sides import refresh_sides
from domain.services.ports import Ports
from domain.services.ports.store import Transaction, Writes
from domain.services.runs.timers import set_timer
from domain.services.timeline.inbox import match_again, waiting_ids
from domain.workspaces.users import User
from domain.workspaces.workspaces import Workspace
from domain.workspaces.writers import SYSTEM

REVIEW_PEOPLE_WORKFLOW = "review-people"
_DEALS_A_TRANSACTION = 10  # each has its whole timeline read


async def review_people_after_edits(tx: Transaction, writes: Writes) -> None:
    """Has a worker follow up a change to a user, or to the workspace's domains or block list."""
    config = tx.config
    if not config.users:
        return  # the workspace is only being made
    users = [user for user in writes.saved(User) if user != config.users.get(user.id)]
    terms = {term for user in users for term in reviews.terms_of_change(config.users.get(user.id), user)}
    blocks_more = False
    for workspace in writes.saved(Workspace):
        terms |= set(workspace.domains) ^ set(config.workspace.domains)
        blocks_more = workspace.blocked != config.workspace.blocked
    if users or terms or blocks_more:
        tx.save(PeopleReview(set_timer(tx, REVIEW_PEOPLE_WORKFLOW), tuple(sorted(terms))))


async def review_people(ports: Ports, workspace_id: str) -> None:
    """Does all the reviews that are waiting. It is safe to run again."""
    async with ports.store.read(workspace_id) as reader:
        pending = [review for review in await reader.people_reviews.find() if review.id != UPGRADE]
        if not pending:
            return
        deal_ids = await reader.deal_ids_involving(
            sorted({term for review in pending for term in review.terms})
        )
        event_ids = await waiting_ids(reader, [workspace_id])
    await match_again(ports, workspace_id, event_ids)  # first, since who may read them has changed
    for batch in batches(deal_ids, _DEALS_A_TRANSACTION):
        async with ports.store.system_write(workspace_id, *batch) as tx:
            for deal in await tx.deals.find(id=batch):
                await _review_deal(ports, tx, deal)
    async with ports.store.system_write(workspace_id) as tx:
        tx.delete(*pending)


async def _review_deal(ports: Ports, tx: Transaction, deal: Deal) -> None:
    config = tx.config

    def is_ours(contact: Contact) -> bool:
        return contact.email in config.users_by_address or is_at(contact.email, config.workspace.domains)

    known = tuple(replace(one, side=Side.SELLER) if is_ours(one) else one for one in deal.contacts)
    if known != deal.contacts:
        tx.log(contacts.changed(deal, known, config.workspace, SYSTEM))
    await refresh_sides(ports.limits, tx, deal.id, SYSTEM)
