"""A small database for each format, as JSON, which tests load and bring up to date.

`python -m tests.dumps` writes the dump of the newest format. With `--draft` it is for a format that may
still change, and its test is skipped once the migration has.
"""

import hashlib
import json
from contextlib import closing
from dataclasses import asdict
from datetime import UTC, date, datetime
from pathlib import Path

import sqlalchemy as sa
from alembic import command

from domain.services.ports.jobs import Job
from persistence.backups import DATA_TABLES
from persistence.jobs import job_records, schema
from persistence.jobs.client import JobClient
from persistence.migrate import alembic_config, migration_connection, plain_connection, stored_revision
from tests.support.processes import ROOT

FOLDER = Path(__file__).parent


def digest_of(revision):
    [migration] = (ROOT / "persistence/migrations/versions").glob(f"{revision}_*.py")
    return hashlib.sha256(migration.read_bytes()).hexdigest()


def _reflected(connection, names):
    """As the database has them, and not as today's program would."""
    found = sa.MetaData()
    found.reflect(connection, only=list(names))
    return found.sorted_tables


def _plain(value):
    if isinstance(value, datetime) and value.tzinfo:
        value = value.astimezone(UTC).replace(tzinfo=None)
    return value.isoformat() if isinstance(value, date) else value


def _typed(column, value):
    if value is not None and isinstance(column.type, sa.DateTime):
        return datetime.fromisoformat(value).replace(tzinfo=UTC)
    return date.fromisoformat(value) if value is not None and isinstance(column.type, sa.Date) else value


def dump(database):
    with plain_connection(database) as connection, closing(JobClient(database)) as client:
        tables = {
            table.name: [
                {name: _plain(value) for name, value in row.items()}
                for row in connection.execute(table.select().order_by(*table.primary_key)).mappings()
            ]
            for table in _reflected(connection, (table.name for table in DATA_TABLES))
        }
        jobs = [asdict(job) for job in job_records.unfinished(client)]
        return json.loads(json.dumps({"format": stored_revision(connection), "tables": tables, "jobs": jobs}))


def load(dumped, database):
    """Leaves the database at the dump's own format."""
    with migration_connection(database) as connection:
        command.upgrade(alembic_config(connection), dumped["format"])
        for table in _reflected(connection, dumped["tables"]):
            for row in dumped["tables"][table.name]:
                connection.execute(table.insert(), {k: _typed(table.c[k], v) for k, v in row.items()})
    schema.migrate(database)
    with migration_connection(database) as connection, closing(JobClient(database)) as jobs:
        jobs.enqueue(connection, [Job(**job) for job in dumped["jobs"]])
