"""Files that are generated from the code match it."""

from alembic import command

from persistence.engine.database import Database
from persistence.migrate import alembic_config, migrate, migration_connection, stored_revision
from resolvers.schema import schema
from tests.support.processes import ROOT


def test_the_committed_schema_is_current():
    assert (ROOT / "schema.graphql").read_text() == f"{schema.as_str()}\n", "run `make schema`"


def test_the_migrations_build_the_tables_and_take_them_down_again(database_url):
    database = Database(database_url)
    migrate(database)
    with migration_connection(database) as connection:
        command.check(alembic_config(connection))
        command.downgrade(alembic_config(connection), "base")
        assert stored_revision(connection) is None
        command.upgrade(alembic_config(connection), "head")
