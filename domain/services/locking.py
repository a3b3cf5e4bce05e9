"""Locking subjects that are known only after a read, such as the deal that an event matches."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import TypeVar

from domain.services.ports.store import Transaction

T = TypeVar("T")


class _NeedsMoreLocks(Exception):
    pass


@asynccontextmanager
async def locking_what_is_found(
    open_transaction: Callable[..., AbstractAsyncContextManager[Transaction]],
    known: Iterable[str],
    look: Callable[[Transaction], Awaitable[tuple[T, set[str]]]],
) -> AsyncIterator[tuple[Transaction, T]]:
    """Opens a transaction that holds every subject that `look` names, and gives what `look` found in it.

    If `look` names a subject that is not locked yet, it locks that too and looks again. `open_transaction` is
    called with the subjects.
    """
    subjects = set(known)
    while True:
        with suppress(_NeedsMoreLocks):
            async with open_transaction(*subjects) as tx:
                result, needed = await look(tx)
                if not tx.holds(needed):
                    subjects |= needed
                    raise _NeedsMoreLocks
                yield tx, result
            return
