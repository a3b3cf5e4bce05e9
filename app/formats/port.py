"""Implements the Formats port with this folder's readers."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from typing import BinaryIO

from app.formats.batches import read_batches
from app.formats.deals_csv import read_deals
from domain.imports.imports import ArchiveEntry, ImportFile, ReadOptions, ReadOutcome
from domain.timeline.events import Meeting
from domain.timeline.meetings import Occurrence


class FileFormats:
    read_deals = staticmethod(read_deals)

    def read_events(
        self, filename: str, stream: BinaryIO, options: ReadOptions
    ) -> AsyncIterator[list[ReadOutcome]]:
        return read_batches(filename, stream, options)

    def open_archive(self, source: ImportFile) -> AbstractContextManager[list[ArchiveEntry]]:
        from app.formats.archives import open_archive

        return open_archive(source)

    def occurrences(
        self, meetings: Sequence[Meeting], after: datetime, until: datetime
    ) -> Sequence[Occurrence]:
        from app.formats.series import occurrences  # its libraries are slow to import

        return occurrences(meetings, after, until)
