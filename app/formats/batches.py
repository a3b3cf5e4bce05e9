"""Reads a file off the event loop, a batch at a time."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import BinaryIO

from app.formats.readers import read_events
from domain.imports.imports import BATCH_CHARACTERS, BATCH_EVENTS, ReadEvent, ReadOptions, ReadOutcome

# Its own threads: the loop's are the workflow engine's, and a slow file must not hold up runs.
_READERS = ThreadPoolExecutor(2, "read")


async def read_batches(
    filename: str, stream: BinaryIO, options: ReadOptions
) -> AsyncIterator[list[ReadOutcome]]:
    outcomes = read_events(filename, stream, options)
    while batch := await asyncio.get_running_loop().run_in_executor(_READERS, _next_batch, outcomes):
        yield batch


def _next_batch(outcomes: Iterator[ReadOutcome]) -> list[ReadOutcome]:
    batch, size = [], 0
    for outcome in outcomes:
        batch.append(outcome)
        if isinstance(outcome, ReadEvent):
            size += len(outcome.event.original or "")
        if len(batch) == BATCH_EVENTS or size > BATCH_CHARACTERS:
            break
    return batch
