"""What a job's code can ask about the job while it runs."""

import asyncio
from dataclasses import dataclass

from dbos import DBOS, WorkflowStatus

from persistence.engine.database import Database
from persistence.jobs import internals

_PROBATION_STARTS = "probation_starts"


@dataclass(frozen=True, slots=True)
class Starts:
    crashed: int  # earlier starts that were cut short because their worker died
    on_probation: int  # those of them that `count_probation_start` counted


@dataclass(frozen=True, slots=True)
class RunningJob:
    id: str
    task: asyncio.Task[None]  # done once the job's end is recorded
    database: Database

    async def is_held(self) -> bool:
        """Says whether this worker still has the job. It loses it if it is taken for dead, as after a pause."""
        return await internals.is_held(self.database, self.id)

    async def starts(self) -> Starts:
        record = await self._record()
        crashed = (record.recovery_attempts or 1) - 1  # DBOS counts the present start too
        return Starts(crashed, (record.attributes or {}).get(_PROBATION_STARTS, 0))

    async def count_probation_start(self, earlier: Starts) -> None:
        await DBOS.update_workflow_attributes_async(self.id, {_PROBATION_STARTS: earlier.on_probation + 1})

    async def _record(self) -> WorkflowStatus:
        [record] = await DBOS.list_workflows_async(
            workflow_ids=[self.id], load_input=False, load_output=False
        )
        return record
