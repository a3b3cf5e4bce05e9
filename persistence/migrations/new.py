"""Writes the next migration from the tables: python -m persistence.migrations.new "Add reminders"."""

import sys
import tempfile

from alembic import command

from persistence.engine.database import Database
from persistence.migrate import alembic_config, known_revisions, migration_connection

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        migration_connection(Database(f"sqlite:///{folder}/db")) as db,
    ):
        config = alembic_config(db)
        command.upgrade(config, "heads")
        command.revision(config, sys.argv[1], autogenerate=True, rev_id=f"{len(known_revisions()) + 1:04}")
