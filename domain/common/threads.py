"""Running slow work off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# Not the loop's default pool, which the job queue takes over. On SQLite all of that pool's threads may be
# waiting for the write lock, so a transaction that waited for one of them would never end.
_THREADS = ThreadPoolExecutor(thread_name_prefix="work")


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs work in a thread. It must not wait for the database's write lock."""
    call = partial(work, *args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(_THREADS, copy_context().run, call)
