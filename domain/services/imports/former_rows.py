"""The rows of a deals file that mean a deal which was merged or deleted."""

from collections.abc import Collection, Iterable, Sequence

from domain.deals.deals import Deal
from domain.imports.deal_rows import DealRow, plain
from domain.services.deals.former_ids import forget_ids, former_deals
from domain.services.ports.store import Transaction

DELETED = "deleted earlier"
MERGED = "merged into another row's deal"


class FormerRows:
    """Looks up one batch of rows among the ids of the deals that are gone."""

    def __init__(self, tx: Transaction, restore: Collection[str]) -> None:
        self._tx, self._restore = tx, set(map(plain, restore))
        self._deals: dict[str, Deal | None] = {}

    async def load(self, ids: Iterable[str]) -> None:
        self._deals = await former_deals(self._tx, ids)

    def merged_into(self, ids: Sequence[str]) -> Deal | None:
        return next((self._deals[id] for id in ids if id in self._deals), None)

    def stays_deleted(self, row: DealRow, ids: Sequence[str]) -> bool:
        """Says whether a row's deal was deleted. If the import is to restore it, that is forgotten instead."""
        deleted = [id for id in ids if id in self._deals and self._deals[id] is None]
        if deleted and not self._restore.isdisjoint(plain(text) for text in (row.id, row.name) if text):
            forget_ids(self._tx, deleted)
            return False
        return bool(deleted)
