"""Connecting to SQLite and to PostgreSQL, such that both hold the same things."""

import re
import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, OperationalError

from labmates.errors import LabmatesError, UsageError

_SCHEMES = {"postgres", "postgresql"}
_FITNESS = "SELECT getdatabaseencoding(), has_database_privilege(current_database(), 'CREATE')"


def sqlite_engine(path: Path) -> Engine:
    """An engine on a file that other processes can read while we write."""
    url = URL.create("sqlite", database=str(path))
    # A connection loses its cache when another one writes, so the last one used is the best.
    engine = _engine(url, connect_args={"timeout": 30}, pool_use_lifo=True, pool_size=16)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        pragmas = "journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=ON", "secure_delete=ON"
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def postgres_engine(address: str) -> Engine:
    """An engine for an address as hosts hand it out, whichever driver it names."""
    try:
        url = make_url(address)
    except ArgumentError, ValueError:
        url = None
    if url is None or url.get_backend_name() not in _SCHEMES:
        raise UsageError(
            "LABMATES_DATABASE_URL is not PostgreSQL's. Give one such as "
            "postgresql://user:password@host/labmates, or leave it unset for SQLite."
        )
    return _engine(
        url.set(drivername="postgresql+psycopg"),
        # Without the second, a query to a server that has vanished would wait for many minutes.
        connect_args={"connect_timeout": 5, "tcp_user_timeout": 15_000, "client_encoding": "utf8"},
        max_overflow=10,
    )


def check_postgres(engine: Engine) -> None:
    """Raise `LabmatesError` if the server turns us away, or its database is unfit for use."""
    try:
        with engine.connect() as connection:
            encoding, may_create = connection.exec_driver_sql(_FITNESS).one()
    except OperationalError as error:
        # The server's words only: the driver's own could quote part of a mistyped password.
        if refusal := re.search(r"FATAL: +(.+)", str(error.orig)):
            raise LabmatesError(
                f"PostgreSQL refused the connection: {refusal[1]}. Check LABMATES_DATABASE_URL."
            ) from error
        raise
    if encoding != "UTF8":
        raise UsageError(
            f"The database's encoding is {encoding}. Make one with: createdb --encoding UTF8 "
            "--template template0"
        )
    if not may_create:
        raise UsageError(
            "The user in LABMATES_DATABASE_URL may not create tables and schemas. Make it the "
            "database's owner."
        )


def _engine(url: URL, max_overflow: int = -1, **options: object) -> Engine:
    engine = create_engine(url, hide_parameters=True, max_overflow=max_overflow, **options)
    event.listen(engine, "before_cursor_execute", _without_nul, retval=True)
    return engine


def _without_nul(*call: Any) -> tuple[str, object]:  # noqa: ANN401
    """PostgreSQL refuses the NUL character, which PDFs and pasted text can hold."""
    _connection, _cursor, statement, parameters, _context, _many = call
    return statement, _storable(parameters)


def _storable(value: object) -> object:
    if isinstance(value, str):
        return value.replace("\0", "\ufffd") if "\0" in value else value
    if isinstance(value, dict):
        return {name: _storable(part) for name, part in value.items()}
    if type(value) in {list, tuple}:
        return type(value)(map(_storable, value))  # type: ignore[call-arg, call-overload]
    return value
