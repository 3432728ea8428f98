"""What the workers on one PostgreSQL know of each other, all of it through advisory locks.

A worker holds its locks in one session, and sends a heartbeat over it. The server ends a session
that has gone silent, so the locks of a dead or frozen worker free themselves.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from threading import Event, RLock, Thread
from typing import Any, Literal

from sqlalchemy import Connection, Engine, text
from sqlalchemy.exc import SQLAlchemyError

from labmates.errors import LabmatesError

HEARTBEAT_SECONDS = 0.25
SILENCE_SECONDS = 15
"""After so long without a heartbeat, the server ends a worker's session."""

_STOPS = "labmates_stops"
_OTHERS_LOCKS = (
    "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid <> pg_backend_pid() "
    "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)


def lock_number(name: str) -> int:
    """The key of a named lock. It is far above the ids of projects, whose locks go by them."""
    return int.from_bytes(blake2b(name.encode(), digest_size=7).digest()) | 1 << 60


class Peers:
    """One worker's session. While it is lost, no lock is granted, and it is being opened again."""

    def __init__(self, engine: Engine, worker: str) -> None:
        self._engine = engine
        self._worker = worker
        self._session: Connection | None = None
        self._turn = RLock()
        self._held = Counter[tuple[str, str]]()
        """The kind and the key of each lock, to take it again in a new session."""
        self.on_stop: Callable[[int, int | None], object] = lambda _project, _issue: None
        """Called with another worker's `/stop`."""

    @contextmanager
    def joined(self) -> Iterator[None]:
        """Count as alive for as long as the block lasts."""
        self._loop, leaving = asyncio.get_running_loop(), Event()
        if not self._open():
            raise LabmatesError(
                "A worker with this host name and data folder is running, or stopped less than "
                f"{SILENCE_SECONDS} s ago. Give each worker its own LABMATES_HOME."
            )
        # A thread, so that a busy event loop is not taken for a dead worker.
        heart = Thread(target=self._beat, args=[leaving], daemon=True)
        heart.start()
        try:
            yield
        finally:
            leaving.set()
            heart.join()
            self._ask("SELECT pg_advisory_unlock_all()")
            self._close()

    @property
    def connected(self) -> bool:
        """Whether the others can see that this worker is alive."""
        return self._session is not None

    def is_gone(self, worker: str) -> bool:
        """Whether another worker has no session just now."""
        key = "objsubid = 1 AND (classid::bigint << 32 | objid::bigint) = :key"
        return bool(self._ask(f"{_OTHERS_LOCKS} AND {key}", key=lock_number(worker)) == 0)

    def try_lock(self, name: str) -> bool:
        """Take a lock, unless another worker has it."""
        with self._turn:
            if taken := self._take("", key := str(lock_number(name))):
                self._held["", key] += 1
            return taken

    def unlock(self, name: str) -> None:
        """Give up a lock."""
        self._give_up("", str(lock_number(name)))

    @contextmanager
    def stoppable(self, project_id: int, issue_id: int | None) -> Iterator[None]:
        """Let the others see that there is something here to stop."""
        with self._turn:
            self._take("_shared", key := f"{project_id}, {issue_id or 0}")
            self._held["_shared", key] += 1
        try:
            yield
        finally:
            self._give_up("_shared", key)

    def stop(self, project_id: int, issue_id: int | None) -> int:
        """Pass on a `/stop`, and count what the others have that it ends."""
        which = "objsubid = 2 AND classid = :project AND (:issue = 0 OR objid IN (0, :issue))"
        running = self._ask(f"{_OTHERS_LOCKS} AND {which}", project=project_id, issue=issue_id or 0)
        if running:
            said = f"{self._worker} {project_id} {issue_id or 0}"
            self._ask("SELECT pg_notify(:channel, :said)", channel=_STOPS, said=said)
        return running or 0

    def _take(self, kind: str, key: str) -> bool:
        return bool(self._ask(f"SELECT pg_try_advisory_lock{kind}({key})"))

    def _give_up(self, kind: str, key: str) -> None:
        with self._turn:
            self._held -= Counter([(kind, key)])
            self._ask(f"SELECT pg_advisory_unlock{kind}({key})")

    def _ask(self, query: str, **values: object) -> Any:  # noqa: ANN401
        """The query's one value, or None if the session is lost."""
        with self._turn:
            try:
                return self._session and self._session.scalar(text(query), values)
            except SQLAlchemyError:
                self._close()
                return None

    def _beat(self, leaving: Event) -> None:
        while not leaving.wait(HEARTBEAT_SECONDS):
            if not self._ask("SELECT 1"):  # Notifications arrive with its answer.
                with suppress(SQLAlchemyError):
                    self._open()

    def _open(self) -> bool:
        session = self._engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        driver: Any = session.connection.driver_connection
        session.detach()
        driver.add_notify_handler(lambda notice: self._heard(*notice.payload.split()))
        session.exec_driver_sql(f"SET idle_session_timeout = '{SILENCE_SECONDS}s'; LISTEN {_STOPS}")
        with self._turn:
            self._session = session
            if not self._take("", str(lock_number(self._worker))):
                self._close()
            for kind, key in self._held.elements():
                self._take(kind, key)
        return self.connected

    def _close(self) -> None:
        if session := self._session:
            self._session = None
            session.invalidate()

    def _heard(self, worker: str, project: str, issue: str) -> None:
        if worker != self._worker:
            self._loop.call_soon_threadsafe(self.on_stop, int(project), int(issue) or None)


class WorkersLock(asyncio.Lock):
    """A lock that holds across workers. Within one, it lets waiters through in order."""

    def __init__(self, peers: Peers, name: str) -> None:
        super().__init__()
        self._peers = peers
        self._name = name

    async def acquire(self) -> Literal[True]:
        """Wait for this worker's turn, then for the others to be done."""
        await super().acquire()
        try:
            pause = 0.005
            while not self._peers.try_lock(self._name):  # noqa: ASYNC110
                await asyncio.sleep(pause := min(2 * pause, HEARTBEAT_SECONDS))
        except BaseException:
            super().release()
            raise
        return True

    def release(self) -> None:
        """Let the next one through."""
        self._peers.unlock(self._name)
        super().release()
