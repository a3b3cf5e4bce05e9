"""A PostgreSQL of a test's own, which it may crash."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path


class Postgres:
    def __init__(self, folder):
        initdb = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None) or shutil.which("initdb")
        self._bin, self._folder = Path(initdb).parent, folder
        self._user = "postgres" if os.getuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self.url = f"postgresql://postgres@127.0.0.1:{self._port}/postgres"
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync")

    def start(self):
        self._run(
            "pg_ctl", "-w", "-l", "log", "-o", f"-h 127.0.0.1 -p {self._port} -k {self._folder}", "start"
        )

    def crash(self, check=True):
        self._run("pg_ctl", "-m", "immediate", "stop", check=check)

    def _run(self, program, *arguments, check=True):
        command = [self._bin / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=check, stdout=subprocess.DEVNULL)


@contextmanager
def private_postgres():
    with tempfile.TemporaryDirectory() as folder:
        postgres = Postgres(folder)
        try:
            postgres.start()
            yield postgres
        finally:
            postgres.crash(check=False)
