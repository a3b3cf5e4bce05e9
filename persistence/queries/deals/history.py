"""Deals' fields as they stood at an earlier time."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from domain.deals.changes import Change, ChangeKind
from persistence.engine.database import Database
from persistence.engine.mapping import MAPPED
from persistence.tables import changes


async def last_writes(
    database: Database, workspace_id: str, deal_ids: Sequence[str], at: datetime
) -> dict[str, dict[str, Change]]:
    """Returns each field's last write up to that time, by deal and key."""
    last = (
        sa.select(sa.func.max(changes.c.position))
        .where(
            changes.c.deal_id.in_(deal_ids), changes.c.kind == ChangeKind.FIELD_WRITTEN, changes.c.at <= at
        )
        .group_by(changes.c.deal_id, changes.c.key)
        .correlate(None)
    )
    mapping = MAPPED[Change]
    statement = sa.select(*mapping.columns).where(
        changes.c.workspace_id == workspace_id, changes.c.position.in_(last)
    )
    found: dict[str, dict[str, Change]] = defaultdict(dict)
    for change in mapping.records(await database.rows(statement)):
        found[change.deal_id][change.key] = change
    return found
