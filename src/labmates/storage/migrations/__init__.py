"""Bringing a database to this release's format."""

from pathlib import Path

from filelock import FileLock
from sqlalchemy import Engine, inspect, text

from labmates.errors import LabmatesError

FOLDER = Path(__file__).parent
REVISIONS = sorted(script.name.partition("_")[0] for script in FOLDER.glob("versions/[0-9]*.py"))


def revision(engine: Engine) -> str | None:
    """The format that a database is in, or None if it is empty."""
    with engine.connect() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        return connection.scalars(text("SELECT version_num FROM alembic_version")).first()


def migrate(engine: Engine, lock: Path) -> None:
    """Apply the missing migrations, all or none."""
    with FileLock(lock):
        current = revision(engine)
        if current == REVISIONS[-1]:
            return
        if current is not None and current not in REVISIONS:
            raise LabmatesError(
                f"The database is in format {current}, from a newer labmates, so it was left "
                "untouched. Upgrade labmates."
            )
        _upgrade(engine)


def _upgrade(engine: Engine) -> None:
    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            # Its driver would otherwise commit each CREATE TABLE by itself.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
        command.upgrade(config, "head")
