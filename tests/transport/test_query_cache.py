"""The caches of parsed queries, plans and SQL stay within their sizes, whatever a caller asks."""

import gc
import tracemalloc

import pytest

from domain.common.limits import MB, Limits
from resolvers.execution import documents
from resolvers.execution.operations import run
from tests.support.in_process import context_of

SWITCHES = "abcd"


def nested_fragments(name):
    """Under 1 KB of text, and over 1 MB of plans for each setting of its variables."""
    fragments = (
        f"fragment F{level} on Document {{ "
        + " ".join(f"{alias}: agent {{ document {{ ...F{level + 1} }} }}" for alias in "abcde")
        + " }"
        for level in range(3)
    )
    declared = " ".join(f"${each}: Boolean! = true" for each in SWITCHES)
    switched = " ".join(f"{each}: id @include(if: ${each})" for each in SWITCHES)
    return (
        f'query {name}({declared}) {{ deal(id: "none") {{ {switched} documents {{ ...F0 }} }} }} '
        f"{' '.join(fragments)} fragment F3 on Document {{ id path }}"
    )


@pytest.mark.parametrize("varied", ["text", "variables"])
async def test_memory_stays_within_the_caches_size(app, team, monkeypatch, varied):
    monkeypatch.setattr(documents._cache, "most_bytes", 4 * MB)
    context, held = await context_of(app, team.token), []
    await run(context, nested_fragments("WarmUp"))
    tracemalloc.start()
    try:
        for number in range(8):
            variables = {name: bool(number >> bit & 1) for bit, name in enumerate(SWITCHES)}
            query = nested_fragments(f"Q{number}" if varied == "text" else "Same")
            assert await run(context, query, variables) == {"data": {"deal": None}}
            if number % 2:
                gc.collect()
                held.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert MB < max(held) < 4 * MB


async def test_filters_of_many_shapes_do_not_pile_up(app, team, monkeypatch):
    monkeypatch.setattr(app.store.database._compiled, "most_bytes", 2 * MB)
    context = await context_of(app, team.token)

    async def count_deals(number):
        listed = {"key": "risks", "in": [f"{number} {each} {'x' * 9_000}" for each in range(20)]}
        fields = [listed if number >> bit & 1 else {"key": "amount", "min": 1} for bit in range(4)]
        query = "query ($filter: DealFilter) { deals(filter: $filter) { totalCount } }"
        assert "errors" not in await run(context, query, {"filter": {"fields": fields}})

    await count_deals(15)
    tracemalloc.start()
    try:
        for number in range(15):
            await count_deals(number)
        gc.collect()
        assert tracemalloc.get_traced_memory()[0] < 3 * MB
    finally:
        tracemalloc.stop()


def test_a_query_is_parsed_once():
    assert documents.prepare("{ viewer { id } }", None, Limits()) is documents.prepare(
        "{ viewer { id } }", None, Limits()
    )
