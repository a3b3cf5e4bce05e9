"""Read queries about events."""

from datetime import datetime

import sqlalchemy as sa

from domain.deals.deal_filters import DealFilter
from domain.timeline.meetings import ANY_TIME
from domain.workspaces.config import Config
from persistence.engine.database import Database
from persistence.queries.deals.filters import deal_conditions
from persistence.tables import deals, events


async def ids_with_meetings(
    database: Database, config: Config, wanted: DealFilter, start: datetime, end: datetime
) -> list[str]:
    """Returns the ids of the deals that may have a meeting in that span."""
    in_workspace = events.c.workspace_id == config.workspace.id
    spans = (events.c.meets_at.between(start, end), events.c.meets_at == ANY_TIME)
    meeting = sa.union_all(*(sa.select(events.c.deal_id).where(in_workspace, span) for span in spans))
    # An event is in its deal's workspace. Told so again, SQLite would walk all of the deals.
    _, *tests = deal_conditions(config, wanted)
    return [
        row[0] for row in await database.rows(sa.select(deals.c.id).where(deals.c.id.in_(meeting), *tests))
    ]
