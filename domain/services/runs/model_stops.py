"""Stopping calls to a model that the account cannot use, trying it now and then, and catching up."""

import random
from dataclasses import replace

from domain.common.text import storable
from domain.runs import model_stops
from domain.runs.model_stops import ModelStop
from domain.runs.runs import RunStatus
from domain.services.ports import Ports
from domain.services.ports.store import WORKSPACE, Transaction
from domain.services.runs.queueing import enqueue
from domain.services.workspaces.budget import wake_waiting_work


async def stop_of(ports: Ports, workspace_id: str, model: str) -> ModelStop | None:
    async with ports.store.read(workspace_id) as reader:
        return next(iter(await reader.model_stops.find(model=model)), None)


async def take_trial(ports: Ports, workspace_id: str, stop: ModelStop) -> bool:
    """Says whether the caller may call a stopped model. Of all that ask once it is due, one may."""
    if not stop.is_due(ports.store.now()):
        return False
    async with ports.store.system_write(workspace_id, model_stops.SUBJECT) as tx:
        for current in await tx.model_stops.find(model=stop.model):
            if not current.is_due(tx.now):
                return False
            tx.save(model_stops.on_trial(current, tx.now))
    return True


async def record_refusal(ports: Ports, workspace_id: str, model: str, cause: str) -> None:
    async with ports.store.system_write(workspace_id, model_stops.SUBJECT) as tx:
        stop = next(iter(await tx.model_stops.find(model=model)), None)
        tx.save(model_stops.refused(stop, model, storable(cause), tx.now))


async def lift_stop(ports: Ports, workspace_id: str, model: str) -> None:
    """Deletes the stop on a model that has answered, and wakes the work that waited."""
    async with ports.store.system_write(workspace_id, WORKSPACE) as tx:
        if stops := await tx.model_stops.find(model=model):
            tx.delete(*stops)
            await _wake_all(tx)


async def tend_stops(ports: Ports, *, restarted: bool = False) -> None:
    """Wakes one waiting run where a trial is due, and all of them if that brings no trial.

    A worker that has just `restarted` may have a new key, so it does not wait for the trial's time.
    """
    for workspace_id in await ports.budgets.workspaces_with_model_stops(
        None if restarted else ports.store.now()
    ):
        async with ports.store.system_write(workspace_id, WORKSPACE) as tx:
            stops = [stop for stop in await tx.model_stops.find() if stop.next_try_at]
            if restarted or any(stop.is_overdue(tx.now) for stop in stops):
                await _wake_all(tx)
            elif any(stop.is_due(tx.now) for stop in stops):
                waiting = [run for run in await tx.runs.find(status=RunStatus.QUEUED) if run.attempt]
                # At random, so that a request that is refused for its own sake cannot hold up the others.
                for run in random.sample(waiting, min(len(waiting), 1)):
                    enqueue(tx, run)


async def make_trials_due(tx: Transaction) -> None:
    """Lets the next call through, for a person who may just have mended the account."""
    tx.save(*(replace(stop, next_try_at=tx.now) for stop in await tx.model_stops.find() if stop.next_try_at))


async def _wake_all(tx: Transaction) -> None:
    """Wakes all that waits. The first to need a model that is still stopped tries it, and the rest wait again."""
    tx.save(*(replace(stop, next_try_at=None) for stop in await tx.model_stops.find()))
    await wake_waiting_work(tx)
