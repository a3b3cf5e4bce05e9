"""Read queries about people."""

import re

import sqlalchemy as sa

from domain.people.reviews import UPGRADE
from persistence.engine.database import Database
from persistence.engine.mapping import in_workspace
from persistence.engine.prepared import Prepared
from persistence.tables import deals, events, people_reviews

# It scans the workspace, so it is for jobs that follow a rare change, such as a new user.
DEALS_INVOLVING = Prepared(
    sa.union(
        sa.select(events.c.deal_id).where(
            in_workspace(events),
            events.c.deal_id.is_not(None),
            events.c.people_text.like(sa.bindparam("pattern"), "/"),
        ),
        sa.select(deals.c.id).where(
            in_workspace(deals), deals.c.people_text.like(sa.bindparam("pattern"), "/")
        ),
    )
)


def like_parameters(term: str) -> dict[str, str]:
    return {"pattern": "%" + re.sub("[/%_]", r"/\g<0>", term) + "%"}


async def workspaces_to_upgrade(database: Database) -> list[str]:
    rows = await database.rows(sa.select(people_reviews.c.workspace_id).where(people_reviews.c.id == UPGRADE))
    return [id for (id,) in rows]
