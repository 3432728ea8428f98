"""`labmates backup` and `labmates restore`."""

import os
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from sqlalchemy.exc import StatementError

from labmates.adapters.app import sole_use
from labmates.bot.views import counted
from labmates.errors import LabmatesError, UsageError
from labmates.settings import Settings
from labmates.storage import backup
from labmates.storage.database import Database
from labmates.storage.tables.projects import ProjectRecord


def write_backup(path: Path) -> str:
    """Write a file that only its owner can read. An earlier backup stays until this is whole."""
    with Database.opened(settings := Settings.from_environment()) as database:
        # Run from cron or as root, it may well be looking at another, empty data folder.
        if not database.across_projects(ProjectRecord):
            place = "The database" if settings.database_url else settings.home
            raise UsageError(
                f"{place} holds no projects, so nothing was written. Run this as the bot's user, "
                "in the folder of its .env."
            )
        try:
            if path.exists() and not _is_backup(path) and (path.is_dir() or path.stat().st_size):
                raise UsageError(f"{path} exists, and is not a backup. Give another file name.")
            with TemporaryDirectory(dir=path.parent) as folder:
                _write(database, draft := Path(folder, path.name))
                draft.replace(path)
        except OSError as error:
            raise LabmatesError(
                f"{path} cannot be written ({error.strerror}). Check its folder and the free space."
            ) from error
        return f"Backed up {_projects(database)} to {path}."


def restore_backup(path: Path) -> str:
    """Fill the empty database that the settings name."""
    if not os.access(path, os.R_OK):
        raise UsageError(f"{path} is not there, or cannot be read. Check its name and its owner.")
    if not _is_backup(path):
        raise UsageError(f"{path} is not a whole backup. Give a file that labmates backup wrote.")
    settings = Settings.from_environment()
    with Database.opened(settings) as database, sole_use(settings), ZipFile(path) as archive:
        try:
            backup.restore(database, archive)
        except (BadZipFile, zlib.error, LookupError, ValueError, StatementError) as error:
            raise LabmatesError(
                f"{path} is damaged, so nothing was restored. Try another backup."
            ) from error
        return f"Restored {_projects(database)} from {path}."


def _write(database: Database, path: Path) -> None:
    path.touch(0o600)
    with path.open("wb") as file:
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            backup.back_up(database, archive)
        file.flush()
        os.fsync(file)


def _is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return backup.MANIFEST in archive.namelist()
    except OSError, BadZipFile:
        return False


def _projects(database: Database) -> str:
    return counted(len(database.across_projects(ProjectRecord)), "project")
