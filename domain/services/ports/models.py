"""The engine that answers for the agents, and the books of what its model calls cost."""

from collections.abc import AsyncGenerator
from datetime import datetime
from typing import TYPE_CHECKING, Protocol

from domain.agents.briefing import Briefing, SellerBriefing
from domain.agents.questions import AnswerPart, Question
from domain.runs.runs import Prompt, Usage
from domain.workspaces.budget import BudgetDay, BudgetStop, Reservation, Spending, SpendingLimit
from domain.workspaces.writers import EngineInfo

if TYPE_CHECKING:
    from domain.services.ports import Ports


class Models(Protocol):
    @property
    def engine(self) -> EngineInfo: ...

    def is_known(self, model: str) -> bool: ...

    def price(self, model: str, usage: Usage) -> float | None:
        """Returns the dollars for one call, or None if the model's price is unknown."""

    def build_prompt(self, briefing: Briefing | SellerBriefing) -> Prompt: ...

    def answer(self, ports: "Ports", question: Question) -> AsyncGenerator[str | AnswerPart, None]:
        """Streams an answer, and charges it to the budget. A string is a model's text, not yet checked."""


class BudgetStore(Protocol):
    """Keeps the daily budget's books. Each call commits by itself."""

    async def reserve(self, reservation: Reservation, allowed: SpendingLimit) -> BudgetDay | None:
        """Returns None if the reservation fitted, or else the day that had no room for it."""

    async def settle(self, reservation: Reservation, spent: Spending) -> None: ...

    async def stops(self) -> list[tuple[str, BudgetStop]]:
        """Lists the days on which any workspace ran out of budget, each with the workspace's id."""

    async def workspaces_with_model_stops(self, due_by: datetime | None) -> list[str]:
        """Lists the workspaces in which work waits for a stopped model, or only those whose trial is due."""
