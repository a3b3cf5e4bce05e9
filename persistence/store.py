"""The Store port, on either database."""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from domain.common.errors import found
from domain.playbooks.documents import Document
from domain.playbooks.fields import FieldDefinition
from domain.playbooks.playbooks import PlaybookRecord, assemble
from domain.webhooks.webhooks import Webhook
from domain.workspaces.config import Config
from domain.workspaces.users import Token, User
from domain.workspaces.workspaces import Workspace
from persistence.engine.batching import BatchLoader
from persistence.engine.columns import among
from persistence.engine.database import Database
from persistence.engine.ids import new_id
from persistence.engine.mapping import MAPPED, in_workspace
from persistence.engine.notifier import Commit, CommitNotifier
from persistence.engine.prepared import Driver, Prepared
from persistence.engine.transaction import SqlTransaction
from persistence.jobs.client import JobClient
from persistence.queries.records import Fetch, SqlReader, find
from persistence.tables import heads, tokens

_HEAD = Prepared(sa.select(heads.c.position, heads.c.config_version).where(in_workspace(heads)))
_TOKEN = Prepared(
    sa.select(heads.c.workspace_id, heads.c.config_version, heads.c.position, *MAPPED[Token].columns)
    .join_from(tokens, heads, tokens.c.workspace_id == heads.c.workspace_id)
    .where(among(tokens.c.digest, "digests"))
)


class SqlStore:
    new_id = staticmethod(new_id)

    def __init__(self, database: Database, clock: Callable[[], datetime]) -> None:
        self.database = database
        self.notifier = CommitNotifier(database)
        self.jobs = JobClient(database)
        self.batches = BatchLoader()
        self._clock = clock
        self._configs: dict[str, Config] = {}

    @asynccontextmanager
    async def read(self, workspace_id: str) -> AsyncIterator[SqlReader]:
        yield SqlReader(self.database.rows, await self.config(workspace_id), self._clock())

    @asynccontextmanager
    async def write(self, workspace_id: str, subject: str | None = None) -> AsyncIterator[SqlTransaction]:
        async with self.database.transaction(workspace_id, subject) as connection:
            driver = await Driver.of(connection)
            tx = SqlTransaction(driver, await self._current_config(driver.rows, workspace_id), self._clock())
            yield tx
            commit = await self._complete(connection, tx)
        if commit:
            self.notifier.announce(commit)
        if tx.deletes_text:
            await self.database.wipe_log()

    @asynccontextmanager
    async def create(self, workspace: Workspace) -> AsyncIterator[SqlTransaction]:
        async with self.database.transaction(workspace.id) as connection:
            await connection.execute(
                heads.insert().values(workspace_id=workspace.id, position=0, config_version=0)
            )
            tx = SqlTransaction(await Driver.of(connection), Config(0, workspace, {}, {}), self._clock())
            tx.save(workspace)
            yield tx
            await self._complete(connection, tx)

    async def config(self, workspace_id: str) -> Config:
        return await self._current_config(self.database.rows, workspace_id)

    async def head(self, workspace_id: str) -> tuple[int, int]:
        """The last position in the workspace's change log, and the version of its configuration."""
        [(position, version)] = await self.database.rows(_HEAD, {"workspace": workspace_id})
        return position, version

    async def workspace_ids(self) -> list[str]:
        return sorted(row[0] for row in await self.database.rows(sa.select(heads.c.workspace_id)))

    async def token(self, digest: str) -> tuple[Token, Config, int] | None:
        return await self.batches.load(Token, digest, self._tokens)

    async def _tokens(self, digests: list[str]) -> dict[str, tuple[Token, Config, int]]:
        known = {}
        for workspace_id, version, position, *row in await self.database.rows(_TOKEN, {"digests": digests}):
            token = Token(*row)
            known[token.digest] = (
                token,
                await self._config_at(self.database.rows, workspace_id, version),
                position,
            )
        return known

    async def close(self) -> None:
        self.jobs.close()
        await self.database.close()

    async def _complete(self, connection: AsyncConnection, tx: SqlTransaction) -> Commit | None:
        await tx.flush()
        # Appending holds up the workspace's other writers, so only the jobs that it adds come after it.
        if early := len(tx.jobs):
            await connection.run_sync(self.jobs.enqueue, tx.jobs)
        if not await tx.append_log() and not tx.jobs:
            return None
        if late := tx.jobs[early:]:
            await connection.run_sync(self.jobs.enqueue, late)
        commit = Commit(tx.config.workspace.id, tuple({job.queue for job in tx.jobs}))
        await self.notifier.send(await Driver.of(connection), commit)
        return commit

    async def _current_config(self, fetch: Fetch, workspace_id: str) -> Config:
        _, version = found(next(iter(await fetch(_HEAD, {"workspace": workspace_id})), None), "workspace")
        return await self._config_at(fetch, workspace_id, version)

    async def _config_at(self, fetch: Fetch, workspace_id: str, version: int) -> Config:
        while (config := self._configs.get(workspace_id)) is None or config.version < version:
            parts = await _read_config(fetch, workspace_id)
            # Several statements read it, so it is whole only if no edit committed meanwhile.
            [(_, latest)] = await fetch(_HEAD, {"workspace": workspace_id})
            if latest == version:
                self._configs[workspace_id] = _assembled(version, *parts)
            version = latest
        return config


_Parts = tuple[
    Workspace, list[User], list[PlaybookRecord], list[FieldDefinition], list[Document], list[Webhook]
]


async def _read_config(fetch: Fetch, workspace_id: str) -> _Parts:
    [workspace] = await find(fetch, workspace_id, Workspace, id=workspace_id)
    records = await find(fetch, workspace_id, PlaybookRecord)
    ids = [record.id for record in records]
    return (
        workspace,
        await find(fetch, workspace_id, User),
        records,
        await find(fetch, workspace_id, FieldDefinition, playbook_id=ids),
        await find(fetch, workspace_id, Document, playbook_id=ids),
        await find(fetch, workspace_id, Webhook),
    )


def _assembled(
    version: int,
    workspace: Workspace,
    users: list[User],
    records: list[PlaybookRecord],
    fields: list[FieldDefinition],
    documents: list[Document],
    webhooks: list[Webhook],
) -> Config:
    fields_of, documents_of = defaultdict(list), defaultdict(list)
    for field in fields:
        fields_of[field.playbook_id].append(field)
    for document in documents:
        documents_of[document.playbook_id].append(document)
    playbooks = {r.id: assemble(r, fields_of[r.id], documents_of[r.id]) for r in records}
    return Config(
        version, workspace, {user.id: user for user in users}, playbooks, {w.id: w for w in webhooks}
    )
