"""What is remembered of a deal that was merged or deleted, so that no import makes it again."""

from dataclasses import dataclass
from hashlib import sha256

from domain.deals.deals import Deal
from domain.imports.deal_rows import DealRow, is_derived, name_is_enough, plain

_ANY_SELLER = "anyone"


@dataclass(frozen=True, slots=True)
class FormerId:
    """Something that a deal was known by. Only its digest is stored, since an id may spell out a name."""

    digest: str
    deal_id: str | None  # the deal that it was merged into, or None if it was deleted


def digest_of(workspace_id: str, id: str) -> str:
    return sha256(f"{workspace_id} {id}".encode()).hexdigest()


def ids_of(deal: Deal) -> list[str]:
    """Lists all by which a file's row could find a deal. A row without an id goes by name and seller."""
    ids = [deal.id, *filter(None, [deal.external_id])]
    if not is_derived(deal.external_id):
        ids += [_by_name(deal.name, deal.seller_id), _by_name(deal.name, _ANY_SELLER)]
    return ids


def names_of(row: DealRow, seller_id: str | None) -> list[str]:
    """Lists what a row without an id is looked up by among former ids, besides its own key."""
    if row.id or not row.name or not name_is_enough(row):
        return []
    return [_by_name(row.name, seller) for seller in ((seller_id, None) if seller_id else (_ANY_SELLER,))]


def _by_name(name: str, seller_id: str | None) -> str:
    return f"\0{plain(name)}\0{seller_id or ''}"  # no real id holds this character
