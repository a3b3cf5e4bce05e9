"""What the use cases need from the world outside the domain."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, BinaryIO, Protocol, TypeVar

from domain.agents.briefing import Briefing, SellerBriefing
from domain.agents.questions import Question
from domain.common.limits import Limits
from domain.deals.changes import Change
from domain.deals.deals import DealState
from domain.imports.deal_rows import DealOptions, DealOutcome
from domain.imports.imports import ReadOptions, ReadOutcome
from domain.playbooks.bundles import Bundle
from domain.playbooks.playbooks import Playbook
from domain.runs.costs import Price
from domain.runs.runs import Prompt
from domain.timeline.meetings import Occurrences
from domain.webhooks.addresses import Network
from domain.workspaces.budget import BudgetDay, BudgetStop, Reservation, Spending, SpendingLimit
from domain.workspaces.config import Config
from domain.workspaces.users import Token
from domain.workspaces.workspaces import Workspace
from domain.workspaces.writers import EngineName

R = TypeVar("R")

RUN_QUEUE = "runs"


@dataclass(frozen=True, slots=True)
class Job:
    """A durable workflow, by name. It is enqueued only if its transaction commits."""

    queue: str
    workflow: str
    id: str
    arguments: tuple[str, ...]  # ids only: the engine's records hold no customer text
    partition: str | None = None
    delay_seconds: float = 0


@dataclass(frozen=True, slots=True)
class Above:
    """In `find`: the attribute is greater than this."""

    bound: Any


class Reader(Protocol):
    """Reads one workspace's records, and no other's."""

    config: Config
    now: datetime

    async def get(self, kind: type[R], id: str) -> R | None: ...

    async def find(self, kind: type[R], /, **where: Any) -> list[R]:
        """Records in key order. An attribute equals the given value, is in a given list, or is `Above`."""

    async def latest(self, kind: type[R], by: str, most: int, /, **where: Any) -> list[R]:
        """As `find`, but only those with the greatest value of an attribute, and the greatest first."""

    async def deal_state(self, deal_id: str) -> DealState | None: ...


class Transaction(Reader, Protocol):
    """Commits when its block ends, and rolls back on an exception. Reads see its own writes."""

    position: int  # of the last change that it logged, once it has committed

    def new_id(self, prefix: str) -> str: ...

    def save(self, *records: object) -> None: ...

    def delete(self, *records: object) -> None:
        """What belongs to them goes with them."""

    def log(self, *changes: Change) -> None:
        """Stores each change's `after` (or deletes its `before`) and appends it to the change log."""

    def enqueue(self, job: Job) -> None: ...


class RollBack(Exception):
    """Ends a dry run's transaction, once it has done just what the real one would."""


class Store(Protocol):
    def new_id(self, prefix: str) -> str: ...

    def read(self, workspace_id: str) -> AbstractAsyncContextManager[Reader]: ...

    def write(
        self, workspace_id: str, subject: str | None = None
    ) -> AbstractAsyncContextManager[Transaction]:
        """Locks one subject (a deal, say) and holds the configuration still, or else the whole workspace."""

    def create(self, workspace: Workspace) -> AbstractAsyncContextManager[Transaction]: ...

    async def config(self, workspace_id: str) -> Config: ...

    async def workspace_ids(self) -> list[str]: ...

    async def token(self, digest: str) -> tuple[Token, Config, int] | None:
        """With its workspace's configuration and the last position in its change log."""


class BudgetStore(Protocol):
    """The daily budget's books. Each call commits by itself."""

    async def reserve(self, reservation: Reservation, allowed: SpendingLimit) -> BudgetDay | None:
        """None if it fitted; else the day that had no room."""

    async def settle(self, reservation: Reservation, spent: Spending) -> None: ...

    async def stops(self) -> list[tuple[str, BudgetStop]]:
        """Of all workspaces, with their ids."""


@dataclass(frozen=True, slots=True)
class Ports:
    store: Store
    limits: Limits
    engine: EngineName
    clock: Callable[[], datetime]
    new_secret: Callable[[], str]
    template: Callable[[str], Bundle]
    template_names: Callable[[], list[str]]
    knows_model: Callable[[str], bool]
    build_prompt: Callable[[Briefing | SellerBriefing], Prompt]
    occurrences: Occurrences
    price: Price
    ledger: BudgetStore
    answer: Callable[[Question], AsyncGenerator[str, None]]  # the model's text; empty while it is silent
    read_events: Callable[[str, BinaryIO, ReadOptions], AsyncIterator[list[ReadOutcome]]]  # in batches
    # From a file's name and bytes, the options, the playbooks and the workspace's currency.
    read_deals: Callable[[str, BinaryIO, DealOptions, Sequence[Playbook], str], Iterator[DealOutcome]]
    webhook_networks: Sequence[Network]  # private ones that the operator allows
