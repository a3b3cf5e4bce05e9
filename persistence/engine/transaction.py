"""One transaction's writes. They are held back and sent table by table, which takes far fewer statements."""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from domain.deals.changes import Change
from domain.deals.deals import Deal
from domain.playbooks.documents import Document
from domain.playbooks.fields import FieldDefinition
from domain.playbooks.playbooks import PlaybookRecord
from domain.services.ports import Job
from domain.services.runs.timers import REVIEW_WORKFLOW, moves_timers, set_timer
from domain.services.webhooks.deliveries import announce
from domain.timeline.matching import index_changes
from domain.webhooks.webhooks import Webhook
from domain.workspaces.config import Config
from domain.workspaces.users import Token, User
from domain.workspaces.workspaces import Workspace
from persistence import tables
from persistence.engine.ids import new_id
from persistence.engine.mapping import MAPPED, Mapped, deletion, in_workspace, upsert
from persistence.engine.prepared import Driver, Parameters, Prepared, Rows
from persistence.queries.records import SqlReader

_heads = tables.heads
_ADVANCE = Prepared(
    _heads.update()
    .where(in_workspace(_heads))
    .values(
        position=_heads.c.position + sa.bindparam("logged"),
        config_version=_heads.c.config_version + sa.bindparam("configured"),
    )
    .returning(_heads.c.position)
)
_APPEND = Prepared(tables.changes.insert())


class SqlTransaction(SqlReader):
    """The Transaction port."""

    new_id = staticmethod(new_id)

    def __init__(self, driver: Driver, config: Config, now: datetime) -> None:
        super().__init__(self.rows, config, now)
        self.position = 0
        self.deletes_text = False
        self.jobs: list[Job] = []
        self._driver = driver
        self._saved: dict[Mapped, dict[tuple[Any, ...], object]] = defaultdict(dict)
        self._deleted: dict[Mapped, dict[tuple[Any, ...], object]] = defaultdict(dict)
        self._changes: list[Change] = []
        self._configured = False

    async def rows(self, statement: Prepared, parameters: Parameters) -> Rows:
        await self.flush()
        return await self._driver.rows(statement, parameters)

    def save(self, *records: object) -> None:
        for record in records:
            self._hold(record, self._saved, self._deleted)

    def delete(self, *records: object) -> None:
        for record in records:
            self._hold(record, self._deleted, self._saved)
            self.deletes_text = self.deletes_text or isinstance(record, Deal)

    def log(self, *changes: Change) -> None:
        for change in changes:
            if change.after is not None:
                self.save(change.after)
            elif change.before is not None:
                self.delete(change.before)
            # Every change of contacts passes here, so the index for matching cannot fall behind.
            stale, fresh = index_changes(change)
            self.delete(*stale)
            self.save(*fresh)
        self._changes += changes

    def enqueue(self, job: Job) -> None:
        self.jobs.append(job)

    async def flush(self) -> None:
        if not self._saved and not self._deleted:
            return
        workspace_id, driver = self.config.workspace.id, self._driver
        saved, deleted = self._saved, self._deleted
        self._saved, self._deleted = defaultdict(dict), defaultdict(dict)
        for mapping, keys in deleted.items():
            rows = [dict(zip(mapping.key, key, strict=True), workspace=workspace_id) for key in keys]
            if rows:
                await driver.run_each(deletion(mapping), rows)
        for mapping in MAPPED.values():  # parents are mapped before their children
            if records := saved.get(mapping):
                rows = [mapping.row(record, workspace_id) for record in records.values()]
                await driver.run_each(upsert(mapping, driver.dialect.name), rows)

    async def append_log(self) -> bool:
        """The last writes before the commit. Says whether there is anything for others to see."""
        if not self._changes and not self._configured:
            return False
        workspace_id, count = self.config.workspace.id, len(self._changes)
        counters = {"workspace": workspace_id, "logged": count, "configured": int(self._configured)}
        [(self.position,)] = await self._driver.rows(_ADVANCE, counters)
        placed = list(enumerate(self._changes, self.position - count + 1))
        row_of = MAPPED[Change].row
        if rows := [row_of(change, workspace_id) | {"position": at, "at": self.now} for at, change in placed]:
            await self._driver.run_each(_APPEND, rows)
        if self.config.webhooks:
            await announce(self, [replace(change, position=at, at=self.now) for at, change in placed])
            await self.flush()
        return True

    def _hold(
        self, record: object, into: dict[Mapped, dict[Any, object]], out_of: dict[Mapped, dict[Any, object]]
    ) -> None:
        mapping = MAPPED[type(record)]
        key = tuple(getattr(record, name) for name in mapping.key)
        into[mapping][key] = record
        out_of.get(mapping, {}).pop(key, None)
        self._configured = self._configured or _is_configuration(record)
        # Here, so that no way of editing can forget it.
        if moves_timers(record) and all(job.workflow != REVIEW_WORKFLOW for job in self.jobs):
            set_timer(self, REVIEW_WORKFLOW)


def _is_configuration(record: object) -> bool:
    """A revoked token counts, since a new version makes open sockets check theirs again."""
    if isinstance(record, Document):
        return record.playbook_id is not None
    if isinstance(record, Token):
        return record.revoked_at is not None
    return isinstance(record, Workspace | User | PlaybookRecord | FieldDefinition | Webhook)
