"""Opening the database, and the few queries that span projects."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from threading import local
from typing import Self

from sqlalchemy import ColumnElement, Connection, Engine, bindparam, update
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from labmates.errors import LabmatesError
from labmates.settings import Settings
from labmates.storage.engines import check_postgres, postgres_engine, sqlite_engine
from labmates.storage.migrations import migrate
from labmates.storage.outages import explained_outages
from labmates.storage.rows import read, whole_rows, write
from labmates.storage.tables.base import Row
from labmates.storage.tables.projects import ProjectRecord
from labmates.storage.tables.upkeep import Installation

_LOCK = "SELECT pg_advisory_xact_lock(%s)"
_PROJECT = whole_rows(ProjectRecord).where(ProjectRecord.id == bindparam("project"))
_OF_CHANNEL = whole_rows(ProjectRecord).where(
    ProjectRecord.platform == bindparam("platform"), ProjectRecord.channel == bindparam("channel")
)


class _Open(local):
    """This thread's transaction, and any connection that it keeps between them."""

    kept: Connection | None = None
    connection: Connection | None = None
    changes_a_project = False


class Database:
    """All projects' rows. Features read and write their own project's through `Records`."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.is_shared = engine.dialect.name == "postgresql"
        """Whether other workers may be using it."""
        self._open = _Open()
        self._project_rows: dict[int, ProjectRecord] = {}

    @classmethod
    @contextmanager
    def opened(cls, settings: Settings) -> Iterator[Self]:
        """The operator's database, else the one in the data folder, brought up to date."""
        home, url = settings.home, settings.database_url
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            engine = (
                postgres_engine(url.get_secret_value())
                if url
                else sqlite_engine(home / "labmates.db")
            )
            with explained_outages():
                if url:
                    check_postgres(engine)
                migrate(engine, lock=home / "migration.lock")
        except (OSError, SQLAlchemyError) as error:
            cause = getattr(error, "strerror", None) or type(error).__name__
            raise LabmatesError(
                f"The {'database' if url else f'data in {home}'} cannot be opened ({cause}). "
                "Check LABMATES_HOME and LABMATES_DATABASE_URL."
            ) from error
        try:
            with (database := cls(engine))._connected():
                yield database
        finally:
            engine.dispose()

    @contextmanager
    def _connected(self) -> Iterator[None]:
        """The event loop's thread makes most queries, and to SQLite it keeps a connection."""
        with nullcontext() if self.is_shared else self.engine.connect() as self._open.kept:
            yield

    @contextmanager
    def transaction(self, lock: int | None = None) -> Iterator[Connection]:
        """A transaction, or the one that this thread already has. Never await inside it.

        No two workers are inside transactions with the same `lock` at once.
        """
        if self._open.connection is not None:
            yield self._open.connection
            return
        kept = self._open.kept
        try:
            with (
                explained_outages(),
                nullcontext(kept) if kept else self.engine.connect() as connection,
                connection.begin(),
            ):
                self._open.connection = connection
                if lock and self.is_shared:
                    connection.exec_driver_sql(_LOCK, (lock,))
                yield connection
        finally:
            if self._open.changes_a_project:
                # A new one, since a slower thread may yet put what it read before into the old.
                self._project_rows = {}
            self._open.connection, self._open.changes_a_project = None, False

    def compact(self) -> bool:
        """Rewrite SQLite's file and empty its log, where deleted text lingers. True once done."""
        if self.is_shared:
            return True
        with explained_outages(), self.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()

    def identity(self) -> str:
        """What tells this database from any other, and from itself before a restore."""
        if not self.across_projects(Installation):
            with suppress(IntegrityError), self.transaction() as connection:
                write(connection, [Installation(id=1)])
        return f"{self.across_projects(Installation)[0].created_at:%y%m%d%H%M%S%f}"

    def across_projects[R: Row](
        self, table: type[R], *where: ColumnElement[bool], **values: object
    ) -> Sequence[R]:
        """Rows of every project, oldest first: for scheduling and recovery, never for prompts."""
        query = whole_rows(table).where(*where).order_by(table.id)
        with self.transaction() as connection:
            return read(connection, table, query, values)

    def project(self, platform: str, channel: str) -> ProjectRecord | None:
        """The project of a channel, if it has one."""
        named = {"platform": platform, "channel": channel}
        with self.transaction() as connection:
            return next(iter(read(connection, ProjectRecord, _OF_CHANNEL, named)), None)

    def project_row(self, project_id: int) -> ProjectRecord:
        """A reply asks for it a dozen times, so it is kept where nobody else can change it."""
        kept = {} if self.is_shared or self._open.changes_a_project else self._project_rows
        if project_id not in kept:
            with self.transaction() as connection:
                (row,) = read(connection, ProjectRecord, _PROJECT, {"project": project_id})
            kept[project_id] = row
        return kept[project_id]

    def change_project(self, project_id: int, values: Mapping[str, object]) -> None:
        """Write to a project's row."""
        statement = update(ProjectRecord).where(ProjectRecord.id == project_id).values(**values)
        with self.transaction() as connection:
            self._open.changes_a_project = True
            connection.execute(statement)

    def add_project(self, project: ProjectRecord) -> ProjectRecord:
        """Store a new project, or return the one that another worker has just stored."""
        try:
            with self.transaction() as connection:
                write(connection, [project])
        except IntegrityError:
            return self.project(project.platform, project.channel) or project
        return project
