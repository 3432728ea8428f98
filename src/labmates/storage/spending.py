"""Counting the replies that were asked for lately, across all projects."""

from datetime import datetime

from sqlalchemy import ColumnElement, func, select

from labmates.storage.database import Database
from labmates.storage.tables.projects import Spending


def spent(database: Database, *tallies: tuple[ColumnElement[bool], datetime]) -> list[int]:
    """For each pair of a condition and a time, the matching replies since then."""
    sums = (
        func.sum(Spending.replies).filter(whose, Spending.created_at > since)
        for whose, since in tallies
    )
    query = select(*sums).where(Spending.created_at > min(since for _, since in tallies))
    with database.transaction() as session:
        return [total or 0 for total in session.execute(query).one()]
