"""The engines by name, and the Models port on top of the one that the settings choose."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from app.agents.prompt import build_prompt
from app.agents.seller_prompt import build_seller_prompt
from app.engines import anthropic, local
from app.engines.meter import Meter
from app.engines.protocol import Engine, EngineError, OverBudget
from app.settings import Settings
from domain.agents.briefing import Briefing, SellerBriefing
from domain.agents.questions import AnswerPart, Question
from domain.common.errors import Conflict, LimitExceeded
from domain.runs.runs import Prompt, Usage
from domain.services.ports import Ports
from domain.workspaces.budget import ChargeTarget, Purpose
from domain.workspaces.writers import EngineInfo, EngineName

_ENGINES: dict[EngineName, tuple[Callable[[Settings], EngineInfo], Callable[[Settings], Engine]]] = {
    EngineName.LOCAL: (lambda _: local.INFO, local.create),
    EngineName.ANTHROPIC: (anthropic.info, anthropic.create),
}


def make_engine(settings: Settings) -> Engine:
    _, create = _ENGINES[settings.engine]
    return create(settings)


class EngineModels:
    """Implements the Models port."""

    def __init__(self, settings: Settings) -> None:
        info, _ = _ENGINES[settings.engine]
        self.engine = info(settings)
        self._settings = settings
        self._started: Engine | None = None

    def started_engine(self) -> Engine:
        """Returns the process's one engine, which is made when it is first needed."""
        self._started = self._started or make_engine(self._settings)
        return self._started

    def is_known(self, model: str) -> bool:
        return self._settings.models.is_known(model)

    def price(self, model: str, usage: Usage) -> float | None:
        return self._settings.models.price(model, usage)

    def build_prompt(self, briefing: Briefing | SellerBriefing) -> Prompt:
        if isinstance(briefing, SellerBriefing):
            return build_seller_prompt(briefing, self._settings.limits.timeline_tokens)
        return build_prompt(briefing, self._settings.limits.timeline_tokens)

    async def answer(self, ports: Ports, question: Question) -> AsyncGenerator[str | AnswerPart, None]:
        meter = Meter(ports, ChargeTarget(question.workspace, Purpose.ASK, False, question.state.deal.id))
        answer = self.started_engine().answer(question, ports.limits.timeline_tokens, meter.charging)
        try:
            async with aclosing(answer):
                async for piece in answer:
                    yield piece
        except OverBudget as error:
            raise LimitExceeded(str(error)) from None
        except EngineError as error:
            raise Conflict(f"The model could not answer. {error}") from None

    async def close(self) -> None:
        if self._started:
            await self._started.close()
