"""Working on many deals at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from domain.deals import DealState
from domain.services.matching import Directory, find_among
from domain.services.ports import Reader

R = TypeVar("R")

_DEALS_A_TRANSACTION = 100  # the whole workspace is locked meanwhile


def batches(deal_ids: Sequence[str]) -> Iterator[Sequence[str]]:
    size = _DEALS_A_TRANSACTION
    return (deal_ids[start : start + size] for start in range(0, len(deal_ids), size))


async def by_deal(
    reader: Reader, kind: type[R], deal_ids: Iterable[str], /, **where: Any
) -> defaultdict[str, list[R]]:
    grouped, deal_id_of = defaultdict(list), attrgetter("deal_id")
    for record in await find_among(reader, kind, "deal_id", deal_ids, **where):
        grouped[deal_id_of(record)].append(record)
    return grouped


async def dispatch_states(reader: Reader, deal_ids: Iterable[str]) -> list[DealState]:
    """The deals that still exist, by id, each with only the values that close it or gate a trigger."""
    directory = Directory(reader)
    await directory.load(set(deal_ids))
    return [DealState(directory.deals[id], directory.values[id]) for id in sorted(directory.deals)]
