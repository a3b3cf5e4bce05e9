"""An erasure under way, and the keyed hashes that keep what it removed from coming back.

The workspace holds those of addresses. A deal holds those of names, and of what a CRM had sent for it. Events that
were deleted or rewritten each leave an `ErasedEvent`.
"""

import hmac
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from domain.common.errors import Conflict
from domain.deals.deals import Deal
from domain.people.people import Person, name_key
from domain.timeline.events import DIGEST_PREFIXES, Event, EventKind
from domain.workspaces.workspaces import Workspace


@dataclass(frozen=True, slots=True)
class Erasure:
    """Whom to erase. It is stored until the work is done, so that a worker can finish it after a crash."""

    id: str
    addresses: tuple[str, ...]
    names: tuple[str, ...] = ()  # each as its `name_key`
    person_ids: tuple[str, ...] = ()
    deal_ids: tuple[str, ...] = ()  # their own deals, on which their name alone means them
    has_namesake: bool = False  # so elsewhere their name may mean someone else

    @property
    def full_names(self) -> list[str]:
        return [name for name in self.names if " " in name]


@dataclass(frozen=True, slots=True)
class ErasedEvent:
    """An event that an erasure deleted or rewrote. Its file still holds the person, so it is not read again."""

    digest: str
    erased_at: datetime


def keyed_hash(workspace: Workspace, text: str) -> str:
    return hmac.new(workspace.erasure_key.encode(), text.encode(), "sha256").hexdigest()[:32]


def event_digest(workspace: Workspace, event: Event) -> str:
    """Returns what an `ErasedEvent` knows an event by. Another system's ids may repeat, so the time counts too."""
    id = event.external_id or event.id
    if event.kind is EventKind.EMAIL:
        id = id.partition("#")[0]  # as it came, before `with_distinct_ids`
    if not id.startswith(DIGEST_PREFIXES):
        id += " undated" if event.undated else f" {event.occurred_at.timestamp()}"
    return keyed_hash(workspace, id)


def with_erased_addresses(workspace: Workspace, addresses: Iterable[str], new_key: str) -> Workspace:
    workspace = replace(workspace, erasure_key=workspace.erasure_key or new_key)
    hashes = {*workspace.erased, *(keyed_hash(workspace, address) for address in addresses)}
    return replace(workspace, erased=tuple(sorted(hashes)))


def with_erased_texts(workspace: Workspace, deal: Deal, texts: Iterable[str]) -> Deal:
    hashes = {*deal.erased, *(_text_hash(workspace, text) for text in texts)}
    return replace(deal, erased=tuple(sorted(hashes)))


def was_erased_from(workspace: Workspace, deal: Deal, given: object) -> bool:
    """Says whether an erasure took this very text off the deal: a person's name, the deal's own, or a value."""
    return bool(deal.erased) and isinstance(given, str) and _text_hash(workspace, given) in deal.erased


def is_erased(workspace: Workspace, person: Person, deal: Deal | None = None) -> bool:
    """Says whether someone was erased: by their address or, if they have none, by their name on this deal."""
    if not person.email:
        return bool(deal and deal.erased and was_erased_from(workspace, deal, name_key(person.label)))
    if not workspace.erased:
        return False
    wanted = keyed_hash(workspace, person.email)
    at = bisect_left(workspace.erased, wanted)
    return workspace.erased[at : at + 1] == (wanted,)


def refuse_if_erased(workspace: Workspace, person: Person, field: str, deal: Deal | None = None) -> None:
    if is_erased(workspace, person, deal):
        raise Conflict(f"{person.email or person.label} was erased, and cannot be added again.", field)


def _text_hash(workspace: Workspace, text: str) -> str:
    return keyed_hash(workspace, " ".join(text.casefold().split()))
