"""Runs across deals and sellers, and the deals that a filter finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from domain.deals.deal_filters import DealFilter
from domain.runs.runs import Run, RunStatus
from domain.workspaces.config import Config
from persistence.engine.database import Database
from persistence.engine.mapping import MAPPED
from persistence.queries.deals.filters import Clause, deal_conditions
from persistence.queries.pages import decode_cursor
from persistence.tables import agent_runs, deals, runs


@dataclass(frozen=True, slots=True)
class RunFilter:
    deals: DealFilter | None  # None leaves out the runs on deals
    user_ids: Sequence[str] | None  # whose own runs count; None is everyone's
    deal_id: str | None = None
    statuses: Sequence[RunStatus] | None = None
    agent_id: str | None = None
    since: datetime | None = None
    before: datetime | None = None


async def run_page(
    database: Database, config: Config, wanted: RunFilter, most: int, after: str | None
) -> list[Run]:
    """Reads a page of runs, newest first."""
    where = _conditions(config, wanted)
    if after is not None:
        where.append(runs.c.id < decode_cursor(after, (str,))[0])
    statement = sa.select(*MAPPED[Run].columns).where(*where).order_by(runs.c.id.desc()).limit(most)
    return MAPPED[Run].records(await database.rows(statement))


async def run_count(database: Database, config: Config, wanted: RunFilter) -> int:
    statement = sa.select(sa.func.count()).select_from(runs).where(*_conditions(config, wanted))
    return int((await database.rows(statement))[0][0])


def _conditions(config: Config, wanted: RunFilter) -> list[Clause]:
    user_id = runs.c.user_id
    subjects: list[Clause] = [
        user_id.is_not(None) if wanted.user_ids is None else user_id.in_(wanted.user_ids)
    ]
    if wanted.deals:
        # Not EXISTS: under an OR, PostgreSQL answers that by hashing every deal.
        deal = sa.select(deals.c.id).where(
            deals.c.id == runs.c.deal_id, *deal_conditions(config, wanted.deals)
        )
        subjects.append(deal.correlate(runs).scalar_subquery().is_not(None))
    clauses = [runs.c.workspace_id == config.workspace.id, sa.or_(*subjects)]
    if wanted.deal_id is not None:
        clauses.append(runs.c.deal_id == wanted.deal_id)
    if wanted.statuses is not None:
        clauses.append(runs.c.status.in_(wanted.statuses))
    if wanted.agent_id is not None:
        clauses.append(
            sa.exists().where(agent_runs.c.run_id == runs.c.id, agent_runs.c.agent_id == wanted.agent_id)
        )
    if wanted.since:
        clauses.append(runs.c.created_at >= wanted.since)
    if wanted.before:
        clauses.append(runs.c.created_at < wanted.before)
    return clauses
