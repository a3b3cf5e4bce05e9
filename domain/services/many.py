"""Reading what belongs to many deals, in few statements."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from domain.deals import Deal, DealState, FieldValue
from domain.services.ports import Reader

R = TypeVar("R")

_DEALS_A_STATEMENT = 2_000  # well under either database's limit on parameters
DEALS_A_TRANSACTION = 100  # when the whole workspace is locked meanwhile


def batches(items: Sequence[R], size: int) -> Iterator[list[R]]:
    return (list(items[start : start + size]) for start in range(0, len(items), size))


async def by_deal(
    reader: Reader, kind: type[R], deal_ids: Sequence[str], /, **where: Any
) -> defaultdict[str, list[R]]:
    grouped, deal_id_of = defaultdict(list), attrgetter("deal_id")
    for batch in batches(deal_ids, _DEALS_A_STATEMENT):
        for record in await reader.find(kind, deal_id=batch, **where):
            grouped[deal_id_of(record)].append(record)
    return grouped


async def dispatch_states(reader: Reader, deal_ids: Sequence[str]) -> list[DealState]:
    """The deals that still exist, each with only the values that close a deal or gate a trigger."""
    keys: set[str] = set()
    for playbook in reader.config.playbooks.values():
        keys.update(key for key, field in playbook.fields.items() if field.closed_options)
        keys.update(trigger.if_field for trigger in playbook.script.triggers if trigger.if_field)
    values = await by_deal(reader, FieldValue, deal_ids, key=sorted(keys))
    return [
        DealState(deal, {value.key: value for value in values[deal.id]})
        for batch in batches(deal_ids, _DEALS_A_STATEMENT)
        for deal in await reader.find(Deal, id=batch)
    ]
