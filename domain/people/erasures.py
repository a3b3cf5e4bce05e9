"""An erasure under way, and the keyed hashes that keep an erased person out afterwards."""

import hmac
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace

from domain.common.errors import Conflict
from domain.people.people import Person, name_key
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


def keyed_hash(workspace: Workspace, text: str) -> str:
    return hmac.new(workspace.erasure_key.encode(), text.encode(), "sha256").hexdigest()[:32]


def with_erased(
    workspace: Workspace, erasure: Erasure, calls: Iterable[tuple[str, str]], new_key: str
) -> Workspace:
    """Returns the workspace with the person's addresses blocked, and their name on each of their deals.

    `calls` holds the external id of each event that gave only their name, with that name's key.
    """
    workspace = replace(workspace, erasure_key=workspace.erasure_key or new_key)
    on_deals = ((deal_id, name) for deal_id in erasure.deal_ids for name in erasure.names if " " in name)
    names = (f"{where} {name}" for where, name in (*on_deals, *calls))
    hashes = {*workspace.erased, *(keyed_hash(workspace, text) for text in (*erasure.addresses, *names))}
    return replace(workspace, erased=tuple(sorted(hashes)))


def is_erased(workspace: Workspace, person: Person, where: str | None = None) -> bool:
    """Says whether someone was erased: by their address or, if they have none, by their name.

    A name counts only `where` it meant them: on a deal with this id, or in an event with this external id.
    """
    if not workspace.erased:
        return False
    wanted = keyed_hash(workspace, person.email or f"{where} {name_key(person.label)}")
    at = bisect_left(workspace.erased, wanted)
    return workspace.erased[at : at + 1] == (wanted,)


def refuse_if_erased(workspace: Workspace, person: Person, field: str, where: str | None = None) -> None:
    if is_erased(workspace, person, where):
        raise Conflict(f"{person.email or person.label} was erased, and cannot be added again.", field)
