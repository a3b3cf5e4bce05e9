"""Waking the work that waits for budget, or for a model that the account could not use."""

import asyncio
import logging

from domain.services.ports import Ports
from domain.services.runs.model_stops import tend_stops
from domain.services.workspaces.budget import wake_where_raised

_WATCH_SECONDS = 2

log = logging.getLogger(__name__)


async def watch_waiting_work(ports: Ports) -> None:
    """Runs in a worker until it is cancelled."""
    restarted = True
    while True:
        try:
            await wake_where_raised(ports)
            await tend_stops(ports, restarted=restarted)
            restarted = False
        except Exception as error:
            log.warning("Cannot check on the work that waits: %s", type(error).__name__)
        await asyncio.sleep(_WATCH_SECONDS)
