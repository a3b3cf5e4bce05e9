"""Caches are bounded by what their keys and values hold, not by how many there are."""

import gc
import tracemalloc

import pytest

from app.engines.local import sentences
from domain.common.caches import SizedCache, sized_cache
from domain.common.limits import MB
from domain.imports import stages
from domain.people.people import name_key
from domain.playbooks.header_entries import entries_of
from domain.playbooks.triggers import parse_script


def test_the_least_recently_used_goes_first():
    cache = SizedCache(25_000)
    cache.put("a", "a" * 10_000)
    cache.put("b", {"b" * 10_000: None})
    assert cache.get("a")
    cache.put("c", [["c" * 10_000]])
    assert [key for key in "abc" if cache.get(key)] == ["a", "c"]


def test_what_outgrows_the_cache_leaves_it_and_displaces_nothing():
    cache = SizedCache(25_000)
    cache.put("a", 1, size=10_000)
    cache.put("b", 2, size=10_000)
    cache.put("b", 2, size=30_000)
    cache.put("c", 3, size=10_000)
    assert [cache.get(key) for key in "abc"] == [1, None, 3]


def test_a_result_of_none_is_remembered():
    calls = []
    remembered = sized_cache(MB)(calls.append)
    assert [remembered(text) for text in "aba"] == [None] * 3
    assert calls == ["a", "b"]


@pytest.mark.parametrize(
    "function",
    [name_key, stages._letters, entries_of, parse_script, lambda text: sentences.keys(text, False)],
)
def test_long_texts_do_not_pile_up(function):
    tracemalloc.start()
    try:
        for number in range(60):
            function(f"{number} 🙂" + "x" * 100_000)  # 400 KB each, for the sake of one character
        gc.collect()
        assert tracemalloc.get_traced_memory()[0] < 18 * MB
    finally:
        tracemalloc.stop()
