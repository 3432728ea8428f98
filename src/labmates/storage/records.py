"""The one place where queries are scoped to a project."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Select, Update, bindparam, delete, func, select, update
from sqlalchemy import Row as Result
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.orm import QueryableAttribute, with_loader_criteria
from sqlalchemy.orm.attributes import set_committed_value
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from labmates.storage.database import Database
from labmates.storage.tables.base import Scoped
from labmates.storage.tables.projects import ProjectRecord

S = TypeVar("S", bound=Scoped)
Condition = ColumnElement[bool]
Order = ColumnElement[Any] | QueryableAttribute[Any]


class _Broad(FunctionElement[bool]):
    """A condition that many rows meet, whose index is of use only where no other is."""

    inherit_cache = True


@compiles(_Broad)
def _as_sql(broad: _Broad, compiler: SQLCompiler, **options: Any) -> str:  # noqa: ANN401
    condition = compiler.process(broad.clauses, **options)
    # SQLite has no statistics, and would as soon read a project's posts as an issue's.
    return f"likelihood({condition}, 0.01)" if compiler.dialect.name == "sqlite" else condition


class _ById(NamedTuple):
    """Statements about one row. Building one costs as much as running it, so they are kept."""

    read: Select[Any]
    find: Select[int]
    write: Update


@cache
def _by_id(table: type[Scoped]) -> _ById:
    row = table.project_id == bindparam("in_project"), table.id == bindparam("row")
    return _ById(select(table).where(*row), select(table.id).where(*row), update(table).where(*row))


class Records:
    """One project's rows. Those returned are detached: write to them with `change`."""

    def __init__(self, database: Database, project_id: int) -> None:
        self._database = database
        self.project_id = project_id
        self._ours = cache(lambda table: _Broad(table.project_id == project_id))
        self._scope = with_loader_criteria(
            Scoped, lambda table: _Broad(table.project_id == project_id), include_aliases=True
        )

    def atomically(self) -> AbstractContextManager[object]:
        """Make the calls inside one transaction, one worker at a time. Never await inside it."""
        return self._database.transaction(lock=self.project_id)

    def project(self) -> ProjectRecord:
        """The project's own row, as it is now."""
        return self._database.project_row(self.project_id)

    def change_project(self, **values: object) -> None:
        """Write to the project's own row."""
        self._database.change_project(self.project_id, values)

    def all(
        self,
        table: type[S],
        *where: Condition,
        order: Order | None = None,
        limit: int | None = None,
    ) -> list[S]:
        """The matching rows, oldest first unless ordered otherwise."""
        query = select(table).where(self._ours(table), *where)
        query = query.order_by(table.id if order is None else order).limit(limit)
        with self._database.transaction() as session:
            return list(session.scalars(query))

    def first(self, table: type[S], *where: Condition, order: Order | None = None) -> S | None:
        """The first matching row."""
        return next(iter(self.all(table, *where, order=order, limit=1)), None)

    def last(self, table: type[S], *where: Condition) -> S | None:
        """The newest matching row."""
        return self.first(table, *where, order=table.id.desc())

    def get(self, table: type[S], row_id: int | None) -> S | None:
        """The row with this id, if it is this project's."""
        if row_id is None:
            return None
        with self._database.transaction() as session:
            return session.scalars(_by_id(table).read, self._naming(row_id)).first()

    def has(self, table: type[S], row_id: int | None) -> bool:
        """Whether this project has the row with this id."""
        with self._database.transaction() as session:
            return bool(session.connection().scalar(_by_id(table).find, self._naming(row_id)))

    def count(self, table: type[S], *where: Condition) -> int:
        """How many rows match."""
        query = select(func.count()).where(self._ours(table), *where)
        with self._database.transaction() as session:
            return session.scalars(query).one()

    def rows(self, query: Select[*tuple[Any, ...]]) -> Sequence[Result[*tuple[Any, ...]]]:
        """The result of any query, in which every table is scoped to the project."""
        with self._database.transaction() as session:
            return session.execute(query.options(self._scope)).all()

    def add(self, *rows: Scoped) -> None:
        """Store new rows, and those that they hold, giving each its id."""
        with self._database.transaction() as session:
            session.add_all(rows)
            for row in session.new:
                row.project_id = self.project_id
            session.flush()

    def add_once(self, row: Scoped) -> bool:
        """Store a row unless a unique constraint says that it is there. Not inside `atomically`."""
        try:
            self.add(row)
        except IntegrityError:
            return False
        return True

    def update(self, table: type[S], *where: Condition, **values: object) -> int:
        """Write to the matching rows, and count them."""
        statement = update(table).where(self._ours(table), *where).values(values)
        with self._database.transaction() as session:
            return session.connection().execute(statement).rowcount

    def change(self, row: Scoped, *only_if: Condition, **values: object) -> bool:
        """Write to a row, stored and in hand. False if it is gone or a condition fails."""
        statement = _by_id(type(row)).write
        statement = statement.where(*only_if) if only_if else statement
        with self._database.transaction() as session:
            if not session.connection().execute(statement, values | self._naming(row.id)).rowcount:
                return False
        for name, value in values.items():
            set_committed_value(row, name, value)
        return True

    def delete(self, table: type[S], *where: Condition) -> int:
        """Remove the matching rows with all that is part of them, and count them."""
        statement = delete(table).where(self._ours(table), *where)
        with self._database.transaction() as session:
            return session.connection().execute(statement).rowcount

    def _naming(self, row_id: int | None) -> dict[str, object]:
        return {"in_project": self.project_id, "row": row_id}
