"""Counting the replies that were asked for, and the model calls that were made."""

from dataclasses import astuple, dataclass
from datetime import datetime
from operator import add
from typing import Any

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import QueryableAttribute

from labmates.storage.database import Database
from labmates.storage.records import Records
from labmates.storage.tables.projects import Spending
from labmates.storage.tables.work import ModelCall


def spent(database: Database, *tallies: tuple[ColumnElement[bool], datetime]) -> list[int]:
    """For each pair of a condition and a time, the matching replies since then."""
    sums = (
        func.sum(Spending.replies).filter(whose, Spending.created_at > since)
        for whose, since in tallies
    )
    query = select(*sums).where(Spending.created_at > min(since for _, since in tallies))
    with database.transaction() as session:
        return [total or 0 for total in session.execute(query).one()]


@dataclass(frozen=True)
class Use:
    """What some model calls came to."""

    calls: int = 0
    failed: int = 0
    unpriced: int = 0
    """Calls that were answered, at a price that is not known."""
    tokens: int = 0
    dollars: float = 0
    seconds: float = 0

    def __add__(self, other: "Use") -> "Use":
        return Use(*map(add, astuple(self), astuple(other)))


_TOKENS = ModelCall.prompt_tokens + ModelCall.completion_tokens
_USE = (
    func.count(ModelCall.id),
    func.count().filter(ModelCall.failed),
    func.count().filter(ModelCall.cost.is_(None), _TOKENS > 0),
    *(func.coalesce(func.sum(part), 0) for part in (_TOKENS, ModelCall.cost, ModelCall.seconds)),
)


def use_after(database: Database, last_id: int, since: datetime) -> tuple[Use, int]:
    """All projects' calls since a time that follow the one with this id, and their last id."""
    # Given both conditions, SQLite would read the whole day by its index.
    new = ModelCall.id > last_id if last_id else ModelCall.created_at >= since
    with database.transaction() as session:
        last, *use = session.execute(select(func.max(ModelCall.id), *_USE).where(new)).one()
    return Use(*use), last or last_id


def use_by(
    records: Records, group: QueryableAttribute[Any], since: datetime
) -> dict[str | None, Use]:
    """One project's calls since a time, for each value of a column."""
    query = select(group, *_USE).where(ModelCall.created_at >= since).group_by(group)
    return {name: Use(*use) for name, *use in records.rows(query)}
