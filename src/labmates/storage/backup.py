"""Everything stored, as a zip file of JSON lines that either database can write and read."""

import json
from base64 import b64decode
from collections.abc import Iterable, Iterator
from datetime import datetime
from enum import Enum
from itertools import batched
from typing import Any
from zipfile import ZipFile

from sqlalchemy import Connection, LargeBinary, Table, column, func, select, table, text

from labmates.errors import LabmatesError
from labmates.storage.database import Database
from labmates.storage.export import as_json
from labmates.storage.migrations import REVISIONS
from labmates.storage.tables.base import Moment, Row
from labmates.storage.tables.projects import ProjectRecord
from labmates.storage.tables.upkeep import Installation

MANIFEST = "labmates.json"
_BATCH = 200
_TABLES = [one for one in Row.metadata.sorted_tables if one is not Installation.__table__]
_SQLITE_COUNTERS = table("sqlite_sequence", column("name"), column("seq"))


def back_up(database: Database, archive: ZipFile) -> None:
    """Write the database as it is at one moment, while others go on writing to it."""
    with database.transaction() as connection:
        snapshot = (
            "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ" if database.is_shared else "BEGIN"
        )
        connection.exec_driver_sql(snapshot)
        for one in _TABLES:
            query = select(one).order_by(one.c.id).execution_options(yield_per=_BATCH)
            with archive.open(f"{one.name}.jsonl", "w", force_zip64=True) as lines:
                for row in connection.execute(query).mappings():
                    plain = {name: _written(value) for name, value in row.items()}
                    lines.write(json.dumps(plain).encode() + b"\n")
        last_ids = {one.name: _last_id(connection, one) for one in _TABLES}
    archive.writestr(MANIFEST, json.dumps({"format": REVISIONS[-1], "last_ids": last_ids}))


def restore(database: Database, archive: ZipFile) -> None:
    """Fill an empty database, wholly or not at all."""
    manifest = json.loads(archive.read(MANIFEST))
    if manifest["format"] != REVISIONS[-1]:
        raise LabmatesError(
            f"That backup is in format {manifest['format']}, and this labmates reads "
            f"{REVISIONS[-1]}. Restore it with the version that made it, and then upgrade."
        )
    with database.transaction() as connection:
        if database.across_projects(ProjectRecord):
            raise LabmatesError(
                "The database already holds projects, so nothing was restored. Point "
                "LABMATES_HOME or LABMATES_DATABASE_URL at an empty one."
            )
        for one in _TABLES:
            with archive.open(f"{one.name}.jsonl") as lines:
                _fill(connection, one, _rows(one, lines))
            # Buttons in the chat hold ids, so not even a deleted row's may come round again.
            _set_last_id(connection, one, manifest["last_ids"][one.name])
        connection.execute(Row.metadata.tables[Installation.__tablename__].delete())
        if database.is_shared:
            connection.execute(text("DROP SCHEMA IF EXISTS dbos CASCADE"))


def _written(value: object) -> object:
    return value.name if isinstance(value, Enum) else as_json(value)


def _rows(one: Table, lines: Iterable[bytes]) -> Iterator[dict[str, Any]]:
    for row in map(json.loads, lines):
        for field in (field for field in one.c if row[field.name] is not None):
            if isinstance(field.type, Moment):
                row[field.name] = datetime.fromisoformat(row[field.name])
            elif isinstance(field.type, LargeBinary):
                row[field.name] = b64decode(row[field.name])
        yield row


def _fill(connection: Connection, one: Table, rows: Iterator[dict[str, Any]]) -> None:
    own = [key.parent.name for key in one.foreign_keys if key.column.table is one]
    ahead = []
    """References to later rows of the same table, which must wait for those rows."""
    for batch in batched(rows, _BATCH, strict=False):
        for row, name in ((row, name) for row in batch for name in own):
            if (row[name] or 0) > row["id"]:
                ahead.append(one.update().where(one.c.id == row["id"]).values({name: row[name]}))
                row[name] = None
        connection.execute(one.insert(), batch)
    for update in ahead:
        connection.execute(update)


def _last_id(connection: Connection, one: Table) -> int:
    if connection.dialect.name == "sqlite":
        query = select(_SQLITE_COUNTERS.c.seq).where(_SQLITE_COUNTERS.c.name == one.name)
    else:
        query = select(func.pg_sequence_last_value(func.pg_get_serial_sequence(one.name, "id")))
    return connection.scalar(query) or 0


def _set_last_id(connection: Connection, one: Table, last: int) -> None:
    if connection.dialect.name == "sqlite":
        connection.execute(_SQLITE_COUNTERS.delete().where(_SQLITE_COUNTERS.c.name == one.name))
        connection.execute(_SQLITE_COUNTERS.insert().values(name=one.name, seq=last))
    elif last:
        connection.execute(select(func.setval(func.pg_get_serial_sequence(one.name, "id"), last)))
