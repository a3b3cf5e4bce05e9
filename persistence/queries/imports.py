"""Read queries about what earlier imports stored."""

import sqlalchemy as sa

from domain.imports.call_versions import FIRST_DIGEST, LAST_DIGEST, OPENING_CHARACTERS
from domain.timeline.events import EventKind
from persistence.engine.columns import TEXT, Unindexed, among
from persistence.engine.mapping import in_workspace
from persistence.engine.prepared import Prepared
from persistence.tables import events, originals

ANY_EVENT = Prepared(sa.select(events.c.id).where(in_workspace(events)).limit(1))

_opening = sa.func.substr(originals.c.text, 1, OPENING_CHARACTERS, type_=TEXT)

OLD_CALLS = Prepared(
    sa.select(events.c.id)
    .join_from(events, originals)
    .where(
        Unindexed(events.c.workspace_id) == sa.bindparam("workspace"),
        events.c.external_id >= FIRST_DIGEST,
        events.c.external_id <= LAST_DIGEST,
        events.c.kind == EventKind.MEETING,
        among(events.c.subject, "subjects") | among(_opening, "openings"),
    )
)
