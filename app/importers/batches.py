"""Reading a file off the event loop, a batch at a time."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import BinaryIO

from app.importers.formats import read_events
from domain.imports import Outcome, ReadEvent, ReadOptions
from domain.limits import MB

# A batch is stored in one transaction, which other writers wait for.
_MOST_EVENTS = 100
_MOST_CHARACTERS = 4 * MB

# Its own threads: the loop's are the workflow engine's, and a slow file must not hold up runs.
_READERS = ThreadPoolExecutor(2, "read")


async def read_batches(filename: str, stream: BinaryIO, options: ReadOptions) -> AsyncIterator[list[Outcome]]:
    outcomes = read_events(filename, stream, options)
    while batch := await asyncio.get_running_loop().run_in_executor(_READERS, _next_batch, outcomes):
        yield batch


def _next_batch(outcomes: Iterator[Outcome]) -> list[Outcome]:
    batch, size = [], 0
    for outcome in outcomes:
        batch.append(outcome)
        if isinstance(outcome, ReadEvent):
            size += len(outcome.event.original or "")
        if len(batch) == _MOST_EVENTS or size > _MOST_CHARACTERS:
            break
    return batch
