"""Opening the database, and the few queries that span projects."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import local
from typing import Self, TypeVar

from sqlalchemy import URL, ColumnElement, Engine, create_engine, event, select
from sqlalchemy.exc import IntegrityError, SQLAlchemyError
from sqlalchemy.orm import Session

from labmates.errors import LabmatesError
from labmates.settings import Settings
from labmates.storage.migrations import migrate
from labmates.storage.tables.base import Row
from labmates.storage.tables.projects import ProjectRecord

R = TypeVar("R", bound=Row)


def sqlite_engine(path: Path) -> Engine:
    """An engine on a file that other processes can read while we write."""
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 30},
        max_overflow=-1,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        pragmas = "journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=ON", "secure_delete=ON"
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    return engine


class Database:
    """All projects' rows. Features read and write their own project's through `Records`."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._open = local()

    @classmethod
    @contextmanager
    def opened(cls, settings: Settings) -> Iterator[Self]:
        """The operator's database, else the one in the data folder, brought up to date."""
        home, url = settings.home, settings.database_url
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            engine = (
                create_engine(url.get_secret_value(), pool_pre_ping=True, hide_parameters=True)
                if url
                else sqlite_engine(home / "labmates.db")
            )
            migrate(engine, lock=home / "migration.lock")
        except (OSError, SQLAlchemyError) as error:
            raise LabmatesError(
                f"The {'database' if url else f'data in {home}'} cannot be opened "
                f"({type(error).__name__}). Check LABMATES_HOME and LABMATES_DATABASE_URL."
            ) from error
        try:
            yield cls(engine)
        finally:
            engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """A transaction, or the one that this thread already has. Never await inside it."""
        if (session := getattr(self._open, "session", None)) is not None:
            yield session
            return
        with Session(self.engine, expire_on_commit=False) as session, session.begin():
            self._open.session = session
            try:
                yield session
            finally:
                self._open.session = None

    def across_projects(self, table: type[R], *where: ColumnElement[bool]) -> Sequence[R]:
        """Rows of every project, oldest first: for scheduling and recovery, never for prompts."""
        with self.transaction() as session:
            return session.scalars(select(table).where(*where).order_by(table.id)).all()

    def project(self, platform: str, channel: str) -> ProjectRecord | None:
        """The project of a channel, if it has one."""
        found = self.across_projects(
            ProjectRecord, ProjectRecord.platform == platform, ProjectRecord.channel == channel
        )
        return found[0] if found else None

    def add_project(self, project: ProjectRecord) -> ProjectRecord:
        """Store a new project, or return the one that another worker has just stored."""
        try:
            with self.transaction() as session:
                session.add(project)
        except IntegrityError:
            return self.project(project.platform, project.channel) or project
        return project
