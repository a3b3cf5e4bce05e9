"""Working on many records at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from domain.services.ports import Reader

R = TypeVar("R")

_DEALS_A_TRANSACTION = 100  # the whole workspace is locked meanwhile


def batches(ids: Sequence[str], size: int | None = None) -> Iterator[Sequence[str]]:
    """By default, of as many deals as one transaction takes."""
    size = size or _DEALS_A_TRANSACTION
    return (ids[start : start + size] for start in range(0, len(ids), size))


async def find_among(
    reader: Reader, kind: type[R], by: str, values: Iterable[str], /, **where: Any
) -> list[R]:
    """With no values, it asks nothing."""
    wanted = list(values)
    return await reader.find(kind, **{by: wanted}, **where) if wanted else []


async def by_deal(
    reader: Reader, kind: type[R], deal_ids: Iterable[str], /, **where: Any
) -> defaultdict[str, list[R]]:
    grouped, deal_id_of = defaultdict(list), attrgetter("deal_id")
    for record in await find_among(reader, kind, "deal_id", deal_ids, **where):
        grouped[deal_id_of(record)].append(record)
    return grouped
