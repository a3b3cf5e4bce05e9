"""The demo's own database, which is made afresh each time."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO

from app.settings import data_folder


@contextmanager
def fresh_database() -> Iterator[Path]:
    """A demo that is still running keeps its file, and this one takes the next."""
    folder = data_folder() / "demo"
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    for number in count(1):
        with (folder / f"{number}.lock").open("a") as lock:
            if _take(lock):
                for old in folder.glob(f"demo-{number}.db*"):
                    old.unlink()
                yield folder / f"demo-{number}.db"
                return


def _take(lock: IO[str]) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
