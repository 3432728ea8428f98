"""The one place where the parts are wired together."""

import logging
import shutil
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from socket import gethostname
from zlib import crc32

from filelock import FileLock, Timeout

from labmates.bot.bot import Bot
from labmates.bot.commands import CommandTable
from labmates.bot.feature import all_features
from labmates.bot.jobs import Jobs
from labmates.bot.services import Services
from labmates.errors import LabmatesError
from labmates.personas.budget import Budget
from labmates.personas.literature.embedding import Embedder
from labmates.personas.literature.indexes.together import indexes_for
from labmates.personas.models.catalogue import Catalogue
from labmates.settings import Settings
from labmates.storage.database import Database
from labmates.storage.engines import postgres_engine, sqlite_engine
from labmates.storage.index import Index, SearchIndex
from labmates.storage.peers import Peers
from labmates.storage.records import Records

logger = logging.getLogger(__name__)


def progress(line: str) -> None:
    """Tell the operator what is taking time."""
    print(line, file=sys.stderr, flush=True)  # noqa: T201


@asynccontextmanager
async def running_bot(settings: Settings, *, public: bool) -> AsyncIterator[Bot]:
    """A bot that accepts events: for other people if `public`, else for the terminal."""
    with (
        Database.opened(settings) as database,
        sole_use(settings),
        _jobs(settings, database, public=public) as jobs,
    ):
        features, report = all_features(), logger.info if public else progress
        services = Services(
            settings,
            database,
            Catalogue(settings, report),
            Budget(database, settings.limits),
            Embedder(settings.embedding_model, report),
            _index_maker(settings, database),
            indexes_for(settings),
            jobs,
            features,
            CommandTable(command for feature in features for command in feature.commands),
            public,
        )
        async with (bot := Bot(services)).running():
            yield bot


@contextmanager
def _jobs(settings: Settings, database: Database, *, public: bool) -> Iterator[Jobs]:
    """The terminal's are kept apart, so that neither resumes the jobs of the other's platforms."""
    _drop_leftovers(settings.home, database.identity())
    if public and settings.database_url:
        # A pool of its own, for which the event loop's queries then never wait.
        engine = postgres_engine(settings.database_url.get_secret_value())
        worker = f"{gethostname()}-{crc32(bytes(settings.home.resolve())):08x}"
        jobs = Jobs(engine, worker, Peers(engine, worker))
    else:
        worker = "serve" if public else "terminal"
        jobs = Jobs(engine := sqlite_engine(settings.home / f"{worker}-jobs.db"), worker)
    try:
        yield jobs
    finally:
        engine.dispose()


def _index_maker(settings: Settings, database: Database) -> Callable[[Records], Index]:
    if not settings.qdrant_url:
        return lambda records: SearchIndex(
            settings.home / "index" / str(records.project_id), records
        )
    from labmates.storage.server_index import ServerIndex, qdrant_client

    return partial(ServerIndex, qdrant_client(settings), database.identity())


def _drop_leftovers(home: Path, identity: str) -> None:
    """Jobs and indexes go by row ids, which mean other rows in another database."""
    note = home / "database-identity"
    if not note.exists() or note.read_text() != identity:
        shutil.rmtree(home / "index", ignore_errors=True)
        for file in home.glob("*-jobs.db*"):
            file.unlink()
        note.write_text(identity)


@contextmanager
def sole_use(settings: Settings) -> Iterator[None]:
    """Keep other processes from holding conversations in the data folder."""
    lock = FileLock(settings.home / "conversations.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise LabmatesError(
            f"Another labmates is holding conversations in {settings.home}. Stop it, or set "
            "LABMATES_HOME to another folder."
        ) from None
    try:
        yield
    finally:
        lock.release()
