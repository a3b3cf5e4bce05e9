"""Noticing that a run was cancelled, deleted or taken over while its model call is under way."""

import asyncio
import logging
from collections import defaultdict

from domain.services.ports import Ports
from domain.services.runs.runs import LeasedRun, LeaseLost
from persistence.engine.faults import summary

_SECONDS = 1

log = logging.getLogger(__name__)


class LeaseWatch:
    """One read a second for each workspace, however many of its runs are waiting for the model."""

    def __init__(self, ports: Ports) -> None:
        self._ports = ports
        self._watched: dict[LeasedRun, asyncio.Event] = {}

    async def until_lost(self, leased: LeasedRun) -> None:
        lost = self._watched[leased] = asyncio.Event()
        try:
            await lost.wait()
        finally:
            if self._watched.get(leased) is lost:
                del self._watched[leased]
        raise LeaseLost

    async def keep_looking(self) -> None:
        """Runs until it is cancelled. A failed read drops no call: each write checks the lease anyway."""
        while True:
            await asyncio.sleep(_SECONDS)
            try:
                await self._look()
            except Exception as error:
                log.warning("Cannot check the leases: %s", summary(error))

    async def _look(self) -> None:
        by_workspace = defaultdict(list)
        for leased, lost in self._watched.items():
            by_workspace[leased.workspace_id].append((leased.run, lost))
        for workspace_id, watched in by_workspace.items():
            async with self._ports.store.read(workspace_id) as reader:
                held = {run.lease for run in await reader.runs.find(id=[run.id for run, _ in watched])}
            for run, lost in watched:
                if run.lease not in held:
                    lost.set()
