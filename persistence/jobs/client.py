"""Enqueueing jobs inside our own transactions. DBOS keeps its tables in the same database."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import sqlalchemy as sa

from domain.services.ports.jobs import Job
from persistence.engine.database import Database

if TYPE_CHECKING:
    from dbos import DBOSClient, EnqueueOptions, Serializer

APPLICATION = "dealwright"
# Fixed: DBOS gives a workflow only to workers of its version, so a new one would strand runs in flight.
WORKFLOW_VERSION = "1"


def serializer() -> "Serializer":
    """Returns the serializer that stores jobs' arguments as JSON. DBOS's default is pickle."""
    from dbos import DBOSPortableJSONSerializer

    return DBOSPortableJSONSerializer()


def enqueue_options(job: Job) -> "EnqueueOptions":
    options: EnqueueOptions = {
        "queue_name": job.queue,
        "workflow_name": job.workflow,
        "workflow_id": job.id,
        "app_version": WORKFLOW_VERSION,
    }
    if job.partition:
        options["queue_partition_key"] = job.partition
    if job.delay_seconds > 0:
        options["delay_seconds"] = job.delay_seconds
    return options


class JobClient:
    """Reaches the queues from any process, with or without a worker. It imports DBOS when first used."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @cached_property
    def client(self) -> "DBOSClient":
        from dbos import DBOSClient

        return DBOSClient(
            system_database_url=self._database.plain_url,
            serializer=serializer(),
            application_name=APPLICATION,
            lazy=True,
            retry_connection_errors=False,  # or a command, or a shutdown, would hang during an outage
        )

    def enqueue(self, connection: sa.Connection, jobs: Sequence[Job]) -> None:
        for job in jobs:
            self.client.enqueue_in_transaction(connection, enqueue_options(job), *job.arguments)

    def close(self) -> None:
        if "client" in vars(self):
            self.client.destroy()
