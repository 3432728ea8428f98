"""Bringing a database to this release's format."""

from pathlib import Path

from filelock import FileLock
from sqlalchemy import Connection, Engine, func, inspect, select, text

from labmates.errors import LabmatesError
from labmates.storage.peers import lock_number

FOLDER = Path(__file__).parent
REVISIONS = sorted(script.name.partition("_")[0] for script in FOLDER.glob("versions/[0-9]*.py"))


def migrate(engine: Engine, lock: Path) -> None:
    """Apply the missing migrations, all or none, while other processes and workers wait."""
    with FileLock(lock), engine.begin() as connection:
        if engine.dialect.name == "postgresql":
            connection.execute(select(func.pg_advisory_xact_lock(lock_number("migrations"))))
        current = _revision(connection)
        if current is not None and current not in REVISIONS:
            raise LabmatesError(
                f"The database is in format {current}, from a newer labmates, so it was left "
                "untouched. Upgrade labmates."
            )
        if current != REVISIONS[-1]:
            _upgrade(connection)


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalars(text("SELECT version_num FROM alembic_version")).first()


def _upgrade(connection: Connection) -> None:
    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "sqlite":
        # Its driver would otherwise commit each CREATE TABLE by itself.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
