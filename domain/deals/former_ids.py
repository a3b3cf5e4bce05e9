"""What is remembered of a deal that was merged or deleted, so that no import makes it again."""

from dataclasses import dataclass
from hashlib import sha256


@dataclass(frozen=True, slots=True)
class FormerId:
    """Something that a deal was known by. Only its digest is stored, since an id may spell out a name."""

    digest: str
    deal_id: str | None  # the deal that it was merged into, or None if it was deleted


def digest_of(workspace_id: str, id: str) -> str:
    return sha256(f"{workspace_id} {id}".encode()).hexdigest()
