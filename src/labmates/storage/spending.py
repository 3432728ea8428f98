"""Counting the replies that were asked for, and the model calls that were made."""

from dataclasses import astuple, dataclass
from datetime import datetime, timedelta
from operator import add
from typing import Any

from sqlalchemy import ColumnElement, bindparam, func, select
from sqlalchemy.orm import QueryableAttribute

from labmates.storage.database import Database
from labmates.storage.records import Records
from labmates.storage.tables.base import now
from labmates.storage.tables.projects import Spending
from labmates.storage.tables.work import ModelCall


class Tallies:
    """Sums of the replies that were asked for, each under a condition and over the latest span."""

    def __init__(self, *tallies: tuple[ColumnElement[bool], timedelta]) -> None:
        self._spans = {f"since_{n}": span for n, (_, span) in enumerate(tallies)}
        recent = {name: Spending.created_at > bindparam(name) for name in self._spans}
        sums = (
            func.sum(Spending.replies).filter(whose, since)
            for (whose, _), since in zip(tallies, recent.values(), strict=True)
        )
        self._query = select(*sums).where(recent[max(self._spans, key=self._spans.__getitem__)])

    def now(self, database: Database, **values: object) -> list[int]:
        """The sums, given the values of the conditions' parameters."""
        since = {name: now() - span for name, span in self._spans.items()}
        with database.transaction() as connection:
            return [total or 0 for total in connection.execute(self._query, values | since).one()]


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

    def __add__(self, other: Use) -> Use:
        return Use(*map(add, astuple(self), astuple(other), strict=True))


_TOKENS = ModelCall.prompt_tokens + ModelCall.completion_tokens
_USE = (
    func.count(ModelCall.id),
    func.count().filter(ModelCall.failed),
    func.count().filter(ModelCall.cost.is_(None), _TOKENS > 0),
    *(func.coalesce(func.sum(part), 0) for part in (_TOKENS, ModelCall.cost, ModelCall.seconds)),
)
_TOTAL = select(func.max(ModelCall.id), *_USE)
_AFTER = _TOTAL.where(ModelCall.id > bindparam("last"))
_SINCE = _TOTAL.where(ModelCall.created_at >= bindparam("since"))


def use_after(database: Database, last_id: int, since: datetime) -> tuple[Use, int]:
    """All projects' calls since a time that follow the one with this id, and their last id."""
    # Given both conditions, SQLite would read the whole day by its index.
    query = _AFTER if last_id else _SINCE
    with database.transaction() as connection:
        last, *use = connection.execute(query, {"last": last_id, "since": since}).one()
    return Use(*use), last or last_id


def use_by(
    records: Records, group: QueryableAttribute[Any], since: datetime
) -> dict[str | None, Use]:
    """One project's calls since a time, for each value of a column."""
    query = select(group, *_USE).where(ModelCall.created_at >= since).group_by(group)
    return {name: Use(*use) for name, *use in records.rows(query)}
