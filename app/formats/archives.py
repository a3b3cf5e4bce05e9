"""Opens a .zip as the files in it, within limits on their size, number and nesting."""

import shutil
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from io import BufferedReader, RawIOBase
from pathlib import PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from app.formats.folders import is_hidden, reason_to_skip, reason_to_skip_in_maildir
from app.formats.reading import MOST_BYTES
from domain.common.errors import Invalid
from domain.common.limits import MB
from domain.common.text import storable
from domain.imports.imports import ArchiveEntry, ImportFile, ImportProblem, Skipped, is_archive

MOST_FILES = 100_000
MOST_GROWTH = 30  # times the archive's own size; mail and tables seldom pack better than 15 to 1
MOST_DEPTH = 2  # an archive in an archive

_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_UNPACK = "Unpack it and import the folder."


@contextmanager
def open_archive(source: ImportFile) -> Iterator[list[ArchiveEntry]]:
    """Lists an archive's files, which can be opened until the block ends. It raises if a limit is passed."""
    with ExitStack() as stack:
        stream = stack.enter_context(source.open())
        room = max(MOST_BYTES, MOST_GROWTH * stream.seek(0, 2))
        yield _Lister(stack, room).entries(source.name, stream, 1)


class _Lister:
    """Walks an archive and those inside it, which all count towards the same limits."""

    def __init__(self, stack: ExitStack, most_bytes: int) -> None:
        self._stack, self._most_bytes = stack, most_bytes
        self._bytes = self._files = 0

    def entries(self, name: str, stream: IO[bytes], depth: int) -> list[ArchiveEntry]:
        try:
            archive = self._stack.enter_context(ZipFile(stream))
        except _DAMAGE:
            return [ImportProblem(name, "This is not a .zip file, or it is damaged. Download it again.")]
        members = [one for one in archive.infolist() if not one.is_dir() and not _is_hidden(one)]
        self._count(members)
        entries: list[ArchiveEntry] = []
        for member in sorted(members, key=lambda one: one.filename):
            file = ImportFile(storable(f"{name}/{member.filename}"), partial(_open, archive, member))
            try:
                entries += self._entry(file, member, depth)
            except OSError as error:
                entries.append(ImportProblem(file.name, f"The file cannot be read: {error.strerror}."))
        return entries or [ImportProblem(name, "The archive holds no files.")]

    def _count(self, members: list[ZipInfo]) -> None:
        """Adds up the sizes that the archive states, beyond which `zipfile` reads nothing."""
        self._bytes += sum(member.file_size for member in members)
        self._files += len(members)
        if self._bytes > self._most_bytes:
            raise Invalid(f"The archive unpacks to more than {self._most_bytes // MB:,} MB. {_UNPACK}")
        if self._files > MOST_FILES:
            raise Invalid(f"The archive holds more than {MOST_FILES:,} files. {_UNPACK}")

    def _entry(self, file: ImportFile, member: ZipInfo, depth: int) -> list[ArchiveEntry]:
        path = PurePosixPath(member.filename)
        if member.flag_bits & 1:
            return [ImportProblem(file.name, f"The archive is protected by a password. {_UNPACK}")]
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            return [ImportProblem(file.name, f"The archive is packed in a way that is not read. {_UNPACK}")]
        if path.parent.name in ("cur", "new") and path.name[:1].isdigit() and not is_archive(path.name):
            reason = reason_to_skip_in_maildir(path.name, path.parent.parent.name)
        else:
            reason = reason_to_skip(path.name, file.open)
        if reason:
            return [Skipped(file.name, reason)]
        if not is_archive(path.name):
            return [file]
        if depth == MOST_DEPTH:
            return [ImportProblem(file.name, f"This archive lies inside {depth} others. {_UNPACK}")]
        copy = self._stack.enter_context(TemporaryFile())  # noqa: SIM115
        with file.open() as packed:  # reading an archive jumps about, which is slow in a packed file
            shutil.copyfileobj(packed, copy)
        return self.entries(file.name, copy, depth + 1)


def _is_hidden(member: ZipInfo) -> bool:
    *folders, name = member.filename.split("/")
    in_maildir = folders[-1:] in (["cur"], ["new"])  # whose folders' names may start with a dot
    return is_hidden(name) or any(
        one == "__MACOSX" or (is_hidden(one) and one.strip(".") and not in_maildir) for one in folders
    )


def _open(archive: ZipFile, member: ZipInfo) -> BinaryIO:
    with _damage_as_os_error():
        return BufferedReader(_PackedFile(archive.open(member)), 1 << 16)


@contextmanager
def _damage_as_os_error() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise OSError(0, "the archive is damaged") from error


class _PackedFile(RawIOBase):
    """A file in an archive, which fails as a file on a bad disk does."""

    def __init__(self, packed: IO[bytes]) -> None:
        self._packed = packed

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _damage_as_os_error():
            data = self._packed.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        with _damage_as_os_error():
            return self._packed.seek(offset, whence)

    def close(self) -> None:
        self._packed.close()
        super().close()
