"""Combines the reads that are asked for together into one."""

from collections.abc import Awaitable, Callable, Hashable, Mapping
from typing import Any, TypeVar

from aiodataloader import DataLoader

R = TypeVar("R")
K = TypeVar("K", bound=Hashable)

_MOST_KEYS = 5_000  # in one statement, well under either database's limit on parameters


class BatchLoader:
    """Nothing is cached: a read starts only after all who share it have asked, so none of them sees the past."""

    def __init__(self) -> None:
        self._loaders: dict[Hashable, DataLoader[Any, Any]] = {}

    def load(
        self, name: Hashable, key: K, fetch: Callable[[list[K]], Awaitable[Mapping[K, R]]]
    ) -> Awaitable[R | None]:
        """Calls `fetch` once with all the keys that are asked for together under this name."""
        loader = self._loaders.get(name)
        if loader is None:

            async def load(keys: list[K]) -> list[R | None]:
                self._loaders.pop(name, None)
                distinct = list(dict.fromkeys(keys))
                fetched: dict[K, R] = {}
                for start in range(0, len(distinct), _MOST_KEYS):
                    fetched.update(await fetch(distinct[start : start + _MOST_KEYS]))
                return [fetched.get(key) for key in keys]

            loader = self._loaders[name] = DataLoader(load, cache=False)
        return loader.load(key)
