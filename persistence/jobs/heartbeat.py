"""Which workers are alive, and giving a dead one's jobs to the rest.

On PostgreSQL a worker is alive while its heartbeat's connection is. The server drops that connection when
the process dies, or when it has been silent for too long. On SQLite the one worker holds a lock on a file.
"""

import logging
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import sqlalchemy as sa

from domain.common.errors import Conflict
from persistence.engine.database import Database, connection_name
from persistence.engine.faults import summary
from persistence.engine.files import make_private, take_lock
from persistence.jobs import job_records

_BEAT_SECONDS = 1
_SILENT_SECONDS = 6
_MISSED_BEATS = 4  # time enough for all to reconnect after the database restarts
_HEARTBEAT = "heartbeat of "

_OURS = "FROM pg_stat_activity WHERE datname = current_database()"
_BEATING = sa.text(f"SELECT application_name {_OURS} AND starts_with(application_name, '{_HEARTBEAT}')")
_DISCONNECT = sa.text(
    f"SELECT pg_terminate_backend(pid) {_OURS} AND usename = session_user AND application_name = :name"
)

log = logging.getLogger(__name__)


class WorkerHeartbeat:
    """It beats on a thread of its own, so that a busy worker is not taken for a dead one."""

    def __init__(self, database: Database, on_requeue: Callable[[], None]) -> None:
        self.id = database.process_id
        self.stranded: set[str] = set()  # claims on jobs whose end could not be recorded
        self._database, self._on_requeue = database, on_requeue
        self._engine = database.blocking_engine(
            application_name=_HEARTBEAT + self.id,
            options=f"-c idle_session_timeout={_SILENT_SECONDS}s -c lock_timeout=3s",
            tcp_user_timeout=_SILENT_SECONDS * 1000,
        ).execution_options(isolation_level="AUTOCOMMIT")
        self._thread = threading.Thread(target=self._keep_beating, name="heartbeat", daemon=True)
        self._stop = threading.Event()
        self._lock = ExitStack()
        self._known: set[str] = set()
        self._missed: Counter[str] = Counter()

    def __enter__(self) -> "WorkerHeartbeat":
        if self._database.is_sqlite:
            self._be_the_only_one()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()
        self._lock.close()

    def _be_the_only_one(self) -> None:
        path = Path(f"{self._database.path.resolve()}-worker")
        make_private(path)
        if not take_lock(self._lock.enter_context(path.open("a"))):
            self._lock.close()
            raise Conflict(
                f"Another worker is running on {self._database.path}, and SQLite takes only one. "
                "Stop it, use `dealwright serve --no-worker`, or move to PostgreSQL."
            )

    def _keep_beating(self) -> None:
        while not self._stop.is_set():
            try:
                with self._engine.connect() as connection:
                    self._beat(connection)
                    while not self._stop.wait(_BEAT_SECONDS):
                        self._beat(connection)
            except Exception as error:
                log.warning("The heartbeat failed: %s", summary(error))
                self._missed.clear()
                self._stop.wait(_BEAT_SECONDS)
        with suppress(sa.exc.DBAPIError), self._engine.connect() as connection:
            job_records.requeue(connection, workers=[self.id])  # so that no one has to wait for them

    def _beat(self, connection: sa.Connection) -> None:
        dead, stranded = self._dead(connection), list(self.stranded)
        if not dead and not stranded:
            return
        for worker in [] if self._database.is_sqlite else dead:
            # One that is only paused still holds its locks, and could still commit.
            connection.execute(_DISCONNECT, {"name": connection_name(worker)})
        if count := job_records.requeue(connection, workers=dead, claims=stranded):
            log.warning("Requeued %d jobs that had lost their worker", count)
            self._on_requeue()
        self._known.difference_update(dead)
        self.stranded.difference_update(stranded)

    def _dead(self, connection: sa.Connection) -> list[str]:
        if self._database.is_sqlite:
            return list(job_records.holders(connection) - {self.id})
        alive = {name.removeprefix(_HEARTBEAT) for name in connection.scalars(_BEATING)}
        self._known |= alive | job_records.holders(connection)
        self._missed = Counter({worker: self._missed[worker] + 1 for worker in self._known - alive})
        return [worker for worker, beats in self._missed.items() if beats >= _MISSED_BEATS]
