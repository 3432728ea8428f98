"""The one place where queries are scoped to a project."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Integer, Select, bindparam, delete, func, select, update
from sqlalchemy import Row as Result
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.orm import QueryableAttribute, with_loader_criteria
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from labmates.storage.database import Database
from labmates.storage.rows import read, whole_rows, write
from labmates.storage.tables.base import Scoped
from labmates.storage.tables.projects import ProjectRecord

Condition = ColumnElement[bool]
Query = Select[*tuple[Any, ...]]
Order = ColumnElement[Any] | QueryableAttribute[Any]


class _Broad(FunctionElement[bool]):
    """A condition that many rows meet, whose index is of use only where no other is."""

    inherit_cache = True


@compiles(_Broad)
def _as_sql(broad: _Broad, compiler: SQLCompiler, **options: Any) -> str:  # noqa: ANN401
    condition = compiler.process(broad.clauses, **options)
    # SQLite has no statistics, and would as soon read a project's posts as an issue's.
    return f"likelihood({condition}, 0.01)" if compiler.dialect.name == "sqlite" else condition


_IN_PROJECT = bindparam("in_project", type_=Integer)
_SCOPE = with_loader_criteria(
    Scoped, lambda table: _Broad(table.project_id == _IN_PROJECT), include_aliases=True
)


class _Statements:
    """A table's usual statements. Building one costs more than running it, so they are kept."""

    def __init__(self, table: type[Scoped]) -> None:
        self.ours = _Broad(table.project_id == _IN_PROJECT)
        one = table.project_id == _IN_PROJECT, table.id == bindparam("row")
        self.unordered = whole_rows(table).where(self.ours)
        self.all = self.unordered.order_by(table.id)
        self.first = self.all.limit(1)
        self.last = self.unordered.order_by(table.id.desc()).limit(1)
        self.count = select(func.count()).where(self.ours)
        self.update = update(table).where(self.ours)
        self.get = whole_rows(table).where(*one)
        self.has = select(table.id).where(*one)
        self.change = update(table).where(*one)


_statements = cache(_Statements)


class Prepared:
    """A scoped query. Those on a reply's path are constants, whose values are `bindparam`s."""

    def __init__(self, query: Query) -> None:
        self.query = query.options(_SCOPE)


class Records:
    """One project's rows. Those returned are copies: write to them with `change`."""

    def __init__(self, database: Database, project_id: int) -> None:
        self._database = database
        self.project_id = project_id
        self._ours = {"in_project": project_id}

    def atomically(self) -> AbstractContextManager[object]:
        """Make the calls inside one transaction, one worker at a time. Never await inside it."""
        return self._database.transaction(lock=self.project_id)

    def project(self) -> ProjectRecord:
        """The project's own row, as it is now."""
        return self._database.project_row(self.project_id)

    def change_project(self, **values: object) -> None:
        """Write to the project's own row."""
        self._database.change_project(self.project_id, values)

    def all[S: Scoped](
        self,
        table: type[S],
        *where: Condition,
        order: Order | None = None,
        limit: int | None = None,
    ) -> list[S]:
        """The matching rows, oldest first unless ordered otherwise."""
        kept = _statements(table)
        query = kept.all if order is None else kept.unordered.order_by(order)
        return self._read(table, query if limit is None else query.limit(limit), where)

    def first[S: Scoped](
        self, table: type[S], *where: Condition, order: Order | None = None
    ) -> S | None:
        """The first matching row."""
        if order is not None:
            return next(iter(self.all(table, *where, order=order, limit=1)), None)
        return next(iter(self._read(table, _statements(table).first, where)), None)

    def last[S: Scoped](self, table: type[S], *where: Condition) -> S | None:
        """The newest matching row."""
        return next(iter(self._read(table, _statements(table).last, where)), None)

    def get[S: Scoped](self, table: type[S], row_id: int | None) -> S | None:
        """The row with this id, if it is this project's."""
        if row_id is None:
            return None
        return next(iter(self._read(table, _statements(table).get, (), row=row_id)), None)

    def has(self, table: type[Scoped], row_id: int | None) -> bool:
        """Whether this project has the row with this id."""
        with self._database.transaction() as connection:
            return bool(connection.scalar(_statements(table).has, self._ours | {"row": row_id}))

    def count(self, table: type[Scoped], *where: Condition) -> int:
        """How many rows match."""
        with self._database.transaction() as connection:
            return connection.scalars(_statements(table).count.where(*where), self._ours).one()

    def rows(self, query: Query) -> Sequence[Result[*tuple[Any, ...]]]:
        """The result of any query of columns, in which every table is scoped to the project."""
        return self.run(Prepared(query))

    def run(self, prepared: Prepared, **values: object) -> Sequence[Result[*tuple[Any, ...]]]:
        """The same for a query that is kept, with the values of its parameters."""
        with self._database.transaction() as connection:
            return connection.execute(prepared.query, values | self._ours).all()

    def add(self, *rows: Scoped) -> None:
        """Store new rows, giving each its id."""
        with self._database.transaction() as connection:
            write(connection, rows, project_id=self.project_id)

    def add_once(self, row: Scoped) -> bool:
        """Store a row unless a unique constraint says that it is there. Not inside `atomically`."""
        try:
            self.add(row)
        except IntegrityError:
            return False
        return True

    def update(self, table: type[Scoped], *where: Condition, **values: object) -> int:
        """Write to the matching rows, and count them."""
        statement = _statements(table).update.where(*where).values(values)
        with self._database.transaction() as connection:
            return connection.execute(statement, self._ours).rowcount

    def change(self, row: Scoped, *only_if: Condition, **values: object) -> bool:
        """Write to a row, stored and in hand. False if it is gone or a condition fails."""
        if changed := self.change_by_id(type(row), row.id, *only_if, **values):
            vars(row).update(values)
        return changed

    def change_by_id(
        self, table: type[Scoped], row_id: int, *only_if: Condition, **values: object
    ) -> bool:
        """The same for a row that is not in hand."""
        statement = _statements(table).change
        statement = statement.where(*only_if) if only_if else statement
        with self._database.transaction() as connection:
            return connection.execute(statement, values | self._ours | {"row": row_id}).rowcount > 0

    def delete(self, table: type[Scoped], *where: Condition) -> int:
        """Remove the matching rows with all that is part of them, and count them."""
        statement = delete(table).where(_statements(table).ours, *where)
        with self._database.transaction() as connection:
            return connection.execute(statement, self._ours).rowcount

    def _read[S: Scoped](
        self, table: type[S], query: Query, where: Sequence[Condition], **values: object
    ) -> list[S]:
        query = query.where(*where) if where else query
        with self._database.transaction() as connection:
            return read(connection, table, query, values | self._ours)
