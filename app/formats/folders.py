"""Decides which files in a folder are imported, and when a watched one is ready."""

import os
import re
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import BinaryIO

from app.formats.readers import has_a_reader
from domain.common.errors import NotFound
from domain.common.limits import MB
from domain.imports.imports import ImportProblem, ImportReport, holds_deals, is_archive

SETTLE_SECONDS = 3.0

_UNWANTED_MAIL = re.compile(
    r"(?:.*\.)?(?:drafts?|junk(?: e-?mail)?|spam|trash|bin|deleted (?:items|messages))", re.I
)
_JSON_OF_A_CALL = re.compile(rb'"(?:sentences|segments|transcription)"\s*:\s*\[|"speaker_name"\s*:')
_OTHER_KIND = "a file of another kind"
_MAILDIR_FLAGS = re.compile(r"[:;!]2,([A-Za-z]*)$")


@dataclass(slots=True)
class FoundFiles:
    files: list[str] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    problems: list[ImportProblem] = field(default_factory=list)

    def add_to(self, report: ImportReport) -> None:
        report.skipped += self.skipped
        for problem in self.problems:
            report.add_problem(problem)


def find_files(paths: Iterable[Path]) -> FoundFiles:
    """Lists the files to import: each one that is named and, in a folder, those of a kind that is read."""
    found = FoundFiles()
    for path in dict.fromkeys(paths):
        if path.is_dir():
            found.files += _walk(path, found)
        elif path.exists():
            found.files.append(str(path))
        else:
            raise NotFound(f"There is no file or folder {path}.")
    return found


def _walk(root: Path, found: FoundFiles) -> Iterator[str]:
    def refused(error: OSError) -> None:
        found.problems.append(ImportProblem(error.filename, f"The folder cannot be read: {error.strerror}."))

    for name, folders, files in os.walk(root, onerror=refused):
        folder = Path(name)
        is_maildir = _is_maildir(folder)
        folders[:] = sorted(sub for sub in folders if _is_wanted(folder / sub, is_maildir))
        if is_maildir:  # beside its messages' folders it holds only a mail program's own records
            continue
        holds_mail = folder.name in ("cur", "new") and _is_maildir(folder.parent)
        for file in sorted(files):
            if is_hidden(file):
                continue
            if (
                reason := reason_to_skip_in_maildir(file)
                if holds_mail
                else _reason_to_skip_file(folder / file)
            ):
                found.skipped[reason] += 1
            else:
                yield f"{name}{os.sep}{file}"


def _is_maildir(folder: Path) -> bool:
    return (folder / "cur").is_dir() and (folder / "new").is_dir()


def _is_wanted(folder: Path, in_maildir: bool) -> bool:
    if _is_maildir(folder):  # Maildir++ starts their names with a dot
        return not _UNWANTED_MAIL.fullmatch(folder.name)
    return not folder.name.startswith((".", "__MACOSX")) and not (in_maildir and folder.name == "tmp")


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$"))


def reason_to_skip_in_maildir(name: str, mailbox: str = "") -> str | None:
    """Says why a Maildir's message is not imported, going by the flags in its name and by its mailbox."""
    flags = match[1] if (match := _MAILDIR_FLAGS.search(name)) else ""
    if _UNWANTED_MAIL.fullmatch(mailbox):
        return "a draft, junk or deleted mail"
    return "a draft" if "D" in flags else "deleted mail" if "T" in flags else None


def reason_to_skip(name: str, open_file: Callable[[], BinaryIO]) -> str | None:
    """Says why a file in a folder or an archive is not imported, or returns None if it is."""
    path = PurePath(name)
    extension = path.suffix.lower()
    if extension == ".json":  # most are not calls
        with open_file() as stream:
            is_read = bool(_JSON_OF_A_CALL.search(stream.read(MB)))
    else:  # Thunderbird and Apple Mail give their mailboxes no extension
        is_read = not extension or has_a_reader(extension) or holds_deals(name) or is_archive(name)
    return None if is_read and path.stem.lower() != "readme" else _OTHER_KIND


def _reason_to_skip_file(path: Path) -> str | None:
    try:
        return reason_to_skip(path.name, lambda: path.open("rb")) if path.is_file() else _OTHER_KIND
    except OSError:  # the import will say why
        return None


class Watcher:
    """Gives each file once it has stopped changing, and again if it changes later."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._given: dict[str, tuple[int, int]] = {}
        self._seen: dict[str, tuple[tuple[int, int], float]] = {}  # each file's state, and since when

    def ready(self, now: float) -> list[str]:
        given, seen, ready = {}, {}, []
        for file in find_files([self._folder]).files:
            try:
                stat = os.stat(file)  # noqa: PTH116
            except OSError:  # a mail program has just moved it
                continue
            state = stat.st_size, stat.st_mtime_ns
            if self._given.get(file) == state:
                given[file] = state
                continue
            before, since = self._seen.get(file, (state, now))
            since = since if before == state else now
            if stat.st_size and now - since >= SETTLE_SECONDS and not _is_being_written(file):
                given[file] = state
                ready.append(file)
            else:
                seen[file] = state, since
        self._given, self._seen = given, seen
        return ready

    def give_again(self, files: Iterable[str]) -> None:
        for file in files:
            self._given.pop(file, None)


def _is_being_written(file: str) -> bool:
    """Tells whether a program has the file open for writing, as a download may stall for longer than any wait.

    Only Linux can tell: it then grants no read lease.
    """
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError), Path(file).open("rb") as stream:
            fcntl.fcntl(stream, fcntl.F_SETSIG, signal.SIGURG)  # the usual signal would end this process
            try:
                fcntl.fcntl(stream, fcntl.F_SETLEASE, fcntl.F_RDLCK)
            except BlockingIOError:
                return True
    return False
