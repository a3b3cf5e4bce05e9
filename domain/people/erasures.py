"""An erasure under way, and the keyed hashes that keep an erased person out afterwards."""

import hmac
from bisect import bisect_left
from dataclasses import dataclass, replace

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


def with_erased(workspace: Workspace, erasure: Erasure, new_key: str) -> Workspace:
    """Returns the workspace with the person's addresses blocked, and their name on each of their deals."""
    workspace = replace(workspace, erasure_key=workspace.erasure_key or new_key)
    names = (f"{deal_id} {name}" for deal_id in erasure.deal_ids for name in erasure.names if " " in name)
    hashes = {*workspace.erased, *(keyed_hash(workspace, text) for text in (*erasure.addresses, *names))}
    return replace(workspace, erased=tuple(sorted(hashes)))


def is_erased(workspace: Workspace, person: Person, deal_id: str | None = None) -> bool:
    """Says whether someone was erased: by their address or, if they have none, by their name on this deal."""
    if not workspace.erased:
        return False
    wanted = keyed_hash(workspace, person.email or f"{deal_id} {name_key(person.label)}")
    at = bisect_left(workspace.erased, wanted)
    return workspace.erased[at : at + 1] == (wanted,)
