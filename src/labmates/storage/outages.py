"""When the database fails: a full disk is told, and a restart is waited out."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from sqlalchemy.exc import OperationalError

from labmates.errors import LabmatesError

logger = logging.getLogger(__name__)


PAUSE_SECONDS = 1.0
NO_ROOM = (
    "The disk that holds labmates' data is full or failing, so that was not saved. Free some "
    "space and try again. What was saved before is intact."
)
AWAY = "The database cannot be reached. Check that it is running, and LABMATES_DATABASE_URL."
_DISK_FAULTS = "SQLITE_FULL", "SQLITE_IOERR", "53100"
# PostgreSQL's classes for a lost connection, a deadlock, too many clients and a shutdown.
_PASSING_FAULTS = "SQLITE_BUSY", "08", "40", "53300", "57P"

_repeatable = ContextVar("repeatable", default=False)


class NoRoomError(LabmatesError):
    """Nothing more can be stored."""


class _Interruption(BaseException):
    """Like a cancellation, it passes the handlers that would report a failure and give up."""


@contextmanager
def explained_outages() -> Iterator[None]:
    """Turn a failure of the database itself into our own."""
    try:
        yield
    except OperationalError as error:
        code = getattr(error.orig, "sqlite_errorname", None) or getattr(
            error.orig, "sqlstate", None
        )
        if code and code.startswith(_DISK_FAULTS):
            raise NoRoomError(NO_ROOM) from error
        if code and not code.startswith(_PASSING_FAULTS):
            raise
        raise _Interruption if _repeatable.get() else LabmatesError(AWAY) from error


async def through_outages[T](work: Callable[[], Awaitable[T]]) -> T:
    """Do work that is safe to repeat, from its beginning again whenever the database was away."""
    token = _repeatable.set(True)
    try:
        logged = False
        while True:
            try:
                return await work()
            except* _Interruption:
                if not logged:
                    logger.warning("Some work is waiting for the database.")
                logged = True
            await asyncio.sleep(PAUSE_SECONDS)
    finally:
        _repeatable.reset(token)
