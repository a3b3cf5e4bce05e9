"""DBOS's tables, which it keeps in our database and migrates by itself."""

from importlib.metadata import version

from persistence.engine.database import Database


def installed_release() -> str:
    """Returns DBOS's version without importing it, which is slow."""
    return version("dbos")


def migrate(database: Database) -> None:
    """Creates DBOS's tables or brings them up to date, under a lock of its own."""
    from dbos import DBOS

    DBOS.migrate(database.plain_url)
