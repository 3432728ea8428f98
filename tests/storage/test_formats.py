"""A populated database of each format, from `python -m tools.sample_database`."""

import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from labmates.settings import Settings
from labmates.storage.backup import back_up, restore
from labmates.storage.database import Database
from labmates.storage.export import export
from labmates.storage.migrations import REVISIONS


@pytest.mark.parametrize("revision", REVISIONS)
def test_every_format_opens_with_its_record_and_moves_to_another_database(revision, database):
    (home := Path("old")).mkdir()
    with closing(sqlite3.connect(home / "labmates.db")) as old:
        old.executescript(
            (Path(__file__).parent / "formats" / f"{revision}.sql").read_text("utf-8")
        )

    with Database.opened(Settings(home=home, database_url=None)) as migrated:
        record = export(migrated, [1])
        with ZipFile("backup.zip", "w") as archive:
            back_up(migrated, archive)
    assert "when does nitrate peak?" in record["posts"][0]["text"]
    assert record["posts"][1]["citations"]

    with ZipFile("backup.zip") as archive:
        restore(database, archive)
    assert export(database, [1]) == record
