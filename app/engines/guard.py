"""Keeping runs and backtests from calling a model that the account cannot use."""

from app.engines.protocol import AccountFault, EngineRequest, Replier
from domain.runs.model_stops import WAIT_SECONDS
from domain.runs.runs import Reply
from domain.services.ports import Ports
from domain.services.runs import model_stops


class GuardedEngine:
    """After an account's fault, it lets one call through now and then, and refuses the rest unmade."""

    def __init__(self, engine: Replier, ports: Ports, workspace_id: str) -> None:
        self.info, self._engine, self._ports, self._workspace_id = engine.info, engine, ports, workspace_id

    async def reply(self, request: EngineRequest) -> Reply:
        if not self.info.uses_model:
            return await self._engine.reply(request)
        ports, workspace_id = self._ports, self._workspace_id
        stop = await model_stops.stop_of(ports, workspace_id, request.model)
        if stop and not await model_stops.take_trial(ports, workspace_id, stop):
            raise AccountFault(stop.cause, retry_after=WAIT_SECONDS)
        try:
            reply = await self._engine.reply(request)
        except AccountFault as fault:
            await model_stops.record_refusal(ports, workspace_id, request.model, str(fault))
            fault.retry_after = WAIT_SECONDS
            raise
        if stop:
            await model_stops.lift_stop(ports, workspace_id, request.model)
        return reply
