"""Handing all of a user's deals to another, a few deals to a transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from domain.common.errors import Forbidden, Invalid, found
from domain.deals.changes import Change, ChangeKind
from domain.deals.deals import Deal
from domain.deals.handovers import handed_over
from domain.services.batching import batches
from domain.services.ports import Ports
from domain.services.ports.store import Reader
from domain.services.timeline.directory import dispatch_states
from domain.services.timeline.inbox import waiting_ids
from domain.services.workspaces.workspaces import update_user
from domain.timeline import inbox, keys
from domain.workspaces import access
from domain.workspaces.config import Config
from domain.workspaces.users import Actor, Role, User
from domain.workspaces.writers import writer_of

_DEALS_A_TRANSACTION = 20  # each has its whole timeline read, since sides follow the team


@dataclass(frozen=True, slots=True)
class Handover:
    from_user_id: str
    to_user_id: str
    include_closed: bool = False
    include_reports: bool = False
    dry_run: bool = False


@dataclass(slots=True)
class HandoverReport:
    as_seller: int = 0
    as_collaborator: int = 0
    closed_left: int = 0
    on_personal_playbooks: int = 0  # of the leaver, which the successor cannot edit
    reports: list[User] = field(default_factory=list)  # the active users whom the leaver managed
    waiting_events: int | None = None  # only an admin is told


async def hand_over_deals(ports: Ports, actor: Actor, wanted: Handover) -> HandoverReport:
    """Puts the successor in the leaver's place on every deal. If it is cut short, running it again does the rest."""
    report, leaver_id = HandoverReport(), wanted.from_user_id
    async with ports.store.write(actor) as tx:  # which checks the caller, even if there is no deal to write
        _check(actor, tx.config, wanted)
    async with ports.store.read(actor.workspace_id) as reader:
        users = reader.config.users.values()
        report.reports = [user for user in users if user.manager_id == leaver_id and user.active]
        if access.reads_inbox_counts(actor):
            report.waiting_events = len(await waiting_ids(reader, [inbox.reader_key(leaver_id)]))
        ids = {deal.id for deal in await reader.deals.find(seller_id=leaver_id)}
        ids |= {entry.deal_id for entry in await reader.deal_keys.find(key=keys.collaborator_key(leaver_id))}
        if wanted.dry_run:
            for batch in batches(sorted(ids)):
                await _choose(reader, batch, wanted, report)
            return report
    for batch in batches(sorted(ids), _DEALS_A_TRANSACTION):
        async with ports.store.write(actor, *batch) as tx:
            leaver, successor = _check(actor, tx.config, wanted)
            message, writer = f"Handed over from {leaver.name} to {successor.name}", writer_of(actor)
            for deal in await _choose(tx, batch, wanted, report):
                after = handed_over(deal, leaver.id, successor.id, tx.now)
                tx.log(Change(ChangeKind.DEAL_UPDATED, message, deal, after, deal.id, writer, deal.id))
    if wanted.include_reports:
        await _hand_over_reports(ports, actor, wanted)
    return report


def _check(actor: Actor, config: Config, wanted: Handover) -> tuple[User, User]:
    """Returns the leaver and the successor, once the actor is found to be allowed to name them."""
    access.require_role(actor, Role.MEMBER)
    leaver = found(config.users.get(wanted.from_user_id), "user", "from_user_id")
    successor = found(config.users.get(wanted.to_user_id), "user", "to_user_id")
    line = config.reporting_lines[actor.user.id]
    if not access.is_admin(actor) and (leaver.id == actor.user.id or leaver.id not in line):
        raise Forbidden("Only an admin or their manager may hand over a user's deals.", "from_user_id")
    if wanted.include_reports and not access.is_admin(actor):
        raise Forbidden("Only an admin may give users a new manager.", "include_reports")
    if successor.id == leaver.id:
        raise Invalid("Name another user to take the deals.", "to_user_id")
    access.checked_seller(actor, config, successor.id, "to_user_id")
    return leaver, successor


async def _choose(reader: Reader, ids: Sequence[str], wanted: Handover, report: HandoverReport) -> list[Deal]:
    """Returns those of the deals that are to be handed over as they stand now, and counts them in the report."""
    chosen = []
    for state in await dispatch_states(reader, ids):
        deal, playbook = state.deal, reader.config.playbooks[state.deal.playbook_id]
        if wanted.from_user_id not in deal.team:
            continue
        if playbook.is_closed(state) and not wanted.include_closed:
            report.closed_left += 1
            continue
        report.as_seller += deal.seller_id == wanted.from_user_id
        report.as_collaborator += deal.seller_id != wanted.from_user_id
        report.on_personal_playbooks += playbook.record.user_id == wanted.from_user_id
        chosen.append(deal)
    return chosen


async def _hand_over_reports(ports: Ports, actor: Actor, wanted: Handover) -> None:
    config = await ports.store.config(actor.workspace_id)
    leaver, successor_id = config.users[wanted.from_user_id], wanted.to_user_id
    if successor_id in config.reporting_lines[leaver.id]:  # they step up into the leaver's place
        await update_user(ports, actor, successor_id, {"manager_id": leaver.manager_id})
    for user in config.users.values():
        if user.manager_id == leaver.id and user.id != successor_id:
            await update_user(ports, actor, user.id, {"manager_id": successor_id})
