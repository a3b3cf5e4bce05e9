"""A cache of SQLAlchemy's compiled statements that is bounded in bytes."""

from collections.abc import Hashable

import sqlalchemy as sa

from domain.common.caches import SizedCache, bytes_held

_BYTES_A_CHARACTER = 250  # of SQL, for the expression that it was compiled from


class CompiledCache(SizedCache[sa.Compiled]):
    """Serves as the `compiled_cache` execution option, for statements that callers shape with filters.

    SQLAlchemy's own cache counts entries, and each entry keeps the values that it was first run with.
    """

    def __setitem__(self, key: Hashable, compiled: sa.Compiled) -> None:
        self.put(key, compiled, len(compiled.string) * _BYTES_A_CHARACTER + bytes_held(compiled.params))
