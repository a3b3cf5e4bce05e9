"""Dealwright processes forked from one that has done the imports, which are most of the cost of a start."""

import multiprocessing
import os
import re
import secrets
import sys
import threading
import time

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        "app.cli",
        "app.server.asgi",
        "app.jobs.worker",
        "app.engines.anthropic.engine",
        "tests.reliability.forked",
        "alembic.command",
        "asyncpg",
        "psycopg",
        "aiosqlite",
        "genai_prices.data",
        "httpcore2",
    ]
)
_ONE_AT_A_TIME = threading.Lock()  # multiprocessing reaps its children without one


def _dealwright(arguments, env, folder, log):
    from app.cli import main

    os.environ.clear()
    os.environ.update(env)
    os.chdir(folder)
    output = os.open(log, os.O_WRONLY | os.O_APPEND)
    os.dup2(output, 1)
    os.dup2(output, 2)
    sys.argv = ["dealwright", *arguments]
    main()


class Forked:
    def __init__(self, env, folder, *arguments):
        self.env, self.folder, self.arguments = env, folder, arguments

    def launch(self):
        self.log = self.folder / f"{self.arguments[0]}-{secrets.token_hex(4)}.log"
        self.log.touch()
        self.process = _FORKS.Process(
            target=_dealwright, args=(self.arguments, self.env, self.folder, self.log)
        )
        with _ONE_AT_A_TIME:
            self.process.start()
        return self

    def start(self):
        """Returns once it serves or works."""
        self.launch()
        deadline = time.monotonic() + 120
        while not (match := re.search(r"(?:Serving on|Working as) (\S+) ", self.log.read_text())):
            if self.status() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(self.log.read_text())
            time.sleep(0.05)
        self.url = match[1]
        return self

    def signal(self, number):
        os.kill(self.process.pid, number)

    def status(self):
        with _ONE_AT_A_TIME:
            return self.process.exitcode

    def wait(self):
        deadline = time.monotonic() + 60
        while self.status() is None and time.monotonic() < deadline:
            time.sleep(0.01)
        return self.status()

    def kill(self):
        self.process.kill()
        self.wait()
