"""Charging model calls to the daily budget. Runs, questions and backtests all go through here."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from app.engines.protocol import EngineRequest, OverBudget, Replier
from domain.runs.runs import Reply, Usage
from domain.services.ports import Ports
from domain.services.workspaces.budget import reserve, wake_where_raised
from domain.workspaces import budget
from domain.workspaces.budget import BudgetWait, ChargeTarget
from domain.workspaces.writers import EngineInfo

_BYTES_A_TOKEN = 2.5  # fewer than usual, so that a reservation errs on the high side
_WATCH_SECONDS = 2

log = logging.getLogger(__name__)


class Meter:
    """Charges model calls to the daily budget.

    The engine passes each attempt through `charging`, so retries are paid for too.
    """

    def __init__(self, ports: Ports, target: ChargeTarget) -> None:
        self.spent = Usage()
        self._ports = ports
        self._target = target

    def around(self, engine: Replier) -> Replier:
        return _Metered(engine.info, engine, self)

    @asynccontextmanager
    async def charging(
        self, model_id: str, request_bytes: int, max_tokens: int, used: Callable[[], Usage]
    ) -> AsyncIterator[None]:
        """Reserves the most that the attempt can cost, then settles for what it `used`."""
        tokens = int(request_bytes / _BYTES_A_TOKEN)
        most = self._priced(model_id, Usage(cache_write_tokens=tokens, output_tokens=max_tokens))
        reservation = await reserve(self._ports, self._target, budget.amount_of(most))
        if isinstance(reservation, BudgetWait):
            raise OverBudget(reservation.why, retry_after=reservation.seconds)
        unreported = Usage()
        try:
            yield
        except asyncio.CancelledError:
            # We left before the API said what it had read, but it bills that all the same.
            unreported = self._priced(model_id, Usage(input_tokens=tokens, model_calls=1))
            raise
        finally:
            usage = reported if (reported := used()).model_calls else unreported
            self.spent += usage
            await asyncio.shield(
                self._ports.budgets.settle(reservation, budget.spending_of(reservation, usage))
            )

    def _priced(self, model_id: str, usage: Usage) -> Usage:
        return replace(usage, cost_usd=self._ports.models.price(model_id, usage))


@dataclass(slots=True)
class _Metered:
    info: EngineInfo
    engine: Replier
    meter: Meter

    async def reply(self, request: EngineRequest) -> Reply:
        return await self.engine.reply(replace(request, charging=self.meter.charging))


async def watch_budgets(ports: Ports) -> None:
    """Runs in a worker until it is cancelled."""
    while True:
        try:
            await wake_where_raised(ports)
        except Exception as error:
            log.warning("Cannot check the budgets: %s", type(error).__name__)
        await asyncio.sleep(_WATCH_SECONDS)
