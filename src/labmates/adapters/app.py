"""The one place where the parts are wired together."""

import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from filelock import FileLock, Timeout

from labmates.bot.bot import Bot
from labmates.bot.commands import CommandTable
from labmates.bot.feature import all_features
from labmates.bot.jobs import Jobs
from labmates.bot.services import Services
from labmates.errors import LabmatesError
from labmates.personas.literature.embedding import Embedder
from labmates.personas.models.catalogue import Catalogue
from labmates.settings import Settings
from labmates.storage.database import Database, sqlite_engine


def progress(line: str) -> None:
    """Tell the operator what is taking time."""
    print(line, file=sys.stderr, flush=True)  # noqa: T201


@asynccontextmanager
async def running_bot(settings: Settings, *, public: bool) -> AsyncIterator[Bot]:
    """A bot that accepts events: for other people if `public`, else for the terminal."""
    with Database.opened(settings) as database, _sole_use(settings):
        # Apart, so that neither resumes the jobs of a platform that it has not joined.
        worker = "serve" if public else "terminal"
        workflows = sqlite_engine(settings.home / f"{worker}-jobs.db")
        features = all_features()
        services = Services(
            settings,
            database,
            Catalogue(settings, progress),
            Embedder(settings.embedding_model, progress),
            Jobs(workflows, worker),
            features,
            CommandTable(command for feature in features for command in feature.commands),
            public,
        )
        try:
            async with (bot := Bot(services)).running():
                yield bot
        finally:
            workflows.dispose()


@contextmanager
def _sole_use(settings: Settings) -> Iterator[None]:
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
