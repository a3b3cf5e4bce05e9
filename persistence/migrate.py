"""Bringing a database up to date. Every command does this first."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import sqlalchemy as sa

from domain.errors import Conflict
from persistence.database import Database

if TYPE_CHECKING:
    from alembic.config import Config

_FOLDER = Path(__file__).parent / "migrations"
_LOCK = 0x6465616C  # any number that all processes share


def known_revisions() -> list[str]:
    """A migration's file name starts with its revision, so this needs no import of Alembic."""
    return sorted(path.name.partition("_")[0] for path in _FOLDER.glob("versions/[0-9]*.py"))


def stored_revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    return revision


def alembic_config(connection: sa.Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    return config


@contextmanager
def plain_connection(database: Database) -> Iterator[sa.Connection]:
    """One blocking transaction, on a connection of its own."""
    url = database.url if database.is_sqlite else database.url.set(drivername="postgresql+psycopg")
    options = {"isolation_level": None, "timeout": 60} if database.is_sqlite else {"connect_timeout": 10}
    engine = sa.create_engine(url, poolclass=sa.NullPool, connect_args=options)
    try:
        with engine.begin() as connection:
            yield connection
    except sa.exc.DatabaseError as error:
        cause = " ".join(str(error.orig).split())
        raise Conflict(f"Cannot open the database {database.url}: {cause}") from error


@contextmanager
def migration_connection(database: Database) -> Iterator[sa.Connection]:
    """One transaction, which other processes wait for. Foreign keys stay off on SQLite: with them on,
    rebuilding a table deletes its children."""
    database.create_file()
    with plain_connection(database) as connection:
        _check_not_newer(connection)
        if database.is_sqlite:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK}, 1)")
        yield connection


def migrate(database: Database) -> None:
    with migration_connection(database) as connection:
        if stored_revision(connection) != known_revisions()[-1]:
            from alembic import command

            command.upgrade(alembic_config(connection), "head")
    from dbos import DBOS

    DBOS.migrate(database.plain_url)


def _check_not_newer(connection: sa.Connection) -> None:
    revision = stored_revision(connection)
    if revision and revision not in known_revisions():
        raise Conflict(
            f"The database is at format {revision}, which is newer than this program. Upgrade Dealwright."
        )
