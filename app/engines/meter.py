"""Charging model calls to the daily budget. Runs, questions and backtests all go through here."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from app.engines.protocol import EngineRequest, OverBudget, Replier
from domain.runs.runs import Reply, Usage
from domain.services.ports import Ports
from domain.services.workspaces.budget import reserve
from domain.workspaces import budget
from domain.workspaces.budget import BudgetWait, ChargeTarget
from domain.workspaces.writers import EngineInfo

_BYTES_A_TOKEN = 2.5  # fewer than usual, so that a reservation errs on the high side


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
        self, model: str, request_bytes: int, max_tokens: int, used: Callable[[], Usage]
    ) -> AsyncIterator[None]:
        """Reserves the most that the attempt can cost, then settles for what it `used`."""
        tokens = int(request_bytes / _BYTES_A_TOKEN)
        most = self._priced(model, Usage(cache_write_tokens=tokens, output_tokens=max_tokens))
        # Never nothing, so that a budget of zero also pauses a model that is free.
        reservation = await reserve(self._ports, self._target, max(budget.amount_of(most), 1))
        if isinstance(reservation, BudgetWait):
            raise OverBudget(reservation.why, retry_after=reservation.seconds)
        unreported = Usage()
        try:
            yield
        except asyncio.CancelledError:
            # We left before the API said what it had read, but it bills that all the same.
            unreported = self._priced(model, Usage(input_tokens=tokens, model_calls=1))
            raise
        finally:
            usage = reported if (reported := used()).model_calls else unreported
            self.spent += usage
            await asyncio.shield(
                self._ports.budgets.settle(reservation, budget.spending_of(reservation, usage))
            )

    def _priced(self, model: str, usage: Usage) -> Usage:
        return replace(usage, cost_usd=self._ports.models.price(model, usage))


@dataclass(slots=True)
class _Metered:
    info: EngineInfo
    engine: Replier
    meter: Meter

    async def reply(self, request: EngineRequest) -> Reply:
        return await self.engine.reply(replace(request, charging=self.meter.charging))
