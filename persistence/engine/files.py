"""Files that hold customers' mail, and locks that end with their process."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO


def make_private(path: Path) -> None:
    """Creates the file if need be, and lets only its owner read it."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        os.close(os.open(path, os.O_CREAT, 0o600))
    # SQLite gives a new log the database's mode, but keeps the mode of one that it finds.
    for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        with suppress(OSError):  # it is absent, or someone else's
            if file.is_file() and (mode := stat.S_IMODE(file.stat().st_mode)) & 0o077:
                file.chmod(mode & 0o700)


def take_lock(file: IO[str]) -> bool:
    """Locks a file, or returns False if another process holds the lock.

    The system releases it when the file closes, even by a kill.
    """
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
