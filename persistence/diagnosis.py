"""Looking at a database without changing it."""

import sqlalchemy as sa

from domain.common.errors import Conflict
from persistence.engine.database import Database
from persistence.engine.mapping import metadata
from persistence.migrate import known_revisions, plain_connection, stored_revision


def format_of(database: Database) -> str | None:
    """Returns the database's migration revision, or None if it has had none.

    Raises Conflict if the database cannot be used.
    """
    with plain_connection(database) as connection:
        if database.is_sqlite and (fault := connection.scalar(sa.text("PRAGMA quick_check(1)"))) != "ok":
            raise Conflict(f"The database {database.url} is damaged: {' '.join(fault.split())}")
        revision = stored_revision(connection)
        if revision == known_revisions()[-1]:
            for table in metadata.tables.values():
                connection.execute(table.select().limit(0))  # fails if a table or column is missing
        return revision
